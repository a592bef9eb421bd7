package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
)

// An Axis spans its chart's points.
type Axis struct {
	Label string
	Log   bool
	Names []string // if set, the ticks at 0, 1, 2 and so on
	Marks []Tick   // if set, the ticks to choose from, in order
}

// A Tick is a labelled place on an axis.
type Tick = plot.Tick

func (a Axis) holds(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) && (v > 0 || !a.Log) }

func (a Axis) apply(to *plot.Axis, values []float64) {
	lo, hi := slices.Min(values), slices.Max(values)
	switch {
	case a.Names != nil:
		to.Min, to.Max, to.Tick.Marker = min(lo, 0), max(hi, float64(len(a.Names)-1)), namedTicks(a.Names)
	case a.Marks != nil:
		margin := (hi - lo) / 30
		to.Min, to.Max, to.Tick.Marker = lo-margin, hi+margin, thinned(a.Marks)
	case a.Log:
		margin := max(1.2, math.Sqrt(5*lo/hi))
		to.Min, to.Max, to.Scale, to.Tick.Marker = lo/margin, hi*margin, plot.LogScale{}, plot.TickerFunc(logTicks)
	default:
		margin := max((hi-lo)/30, 0.001)
		to.Min, to.Max, to.Tick.Marker = lo-margin, hi+margin, plot.TickerFunc(linearTicks)
	}
}

func namedTicks(names []string) (ticks plot.ConstantTicks) {
	for i, name := range names {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
	}
	return ticks
}

const mostTicks = 7

// thinned keeps the ticks that have room for their labels.
func thinned(all []Tick) (ticks plot.ConstantTicks) {
	room := (all[len(all)-1].Value - all[0].Value) / (mostTicks + 1)
	for _, tick := range all {
		if len(ticks) == 0 || tick.Value-ticks[len(ticks)-1].Value >= room {
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

// linearTicks step by 1, 2 or 5 times a power of ten, which gonum's own need not.
func linearTicks(lo, hi float64) (ticks []plot.Tick) {
	least := (hi - lo) / mostTicks
	power := math.Pow(10, math.Floor(math.Log10(least)))
	steps := []float64{power, 2 * power, 5 * power, 10 * power}
	step := steps[slices.IndexFunc(steps, func(s float64) bool { return s >= least })]
	for i := int(math.Ceil(lo / step)); float64(i)*step <= hi; i++ {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: number(float64(i) * step)})
	}
	return ticks
}

func logTicks(lo, hi float64) (ticks []plot.Tick) {
	decades, multiples := math.Log10(hi/lo), []float64{1}
	if decades < 2.7 {
		multiples = []float64{1, 2, 5}
	}
	for exponent := int(math.Floor(math.Log10(lo))); math.Pow10(exponent) <= hi; exponent++ {
		for _, multiple := range multiples {
			if v := multiple * math.Pow10(exponent); v >= lo && v <= hi && exponent%(int(decades/mostTicks)+1) == 0 {
				ticks = append(ticks, plot.Tick{Value: v, Label: number(v)})
			}
		}
	}
	return ticks
}

func number(v float64) string {
	switch size := math.Abs(v); {
	case size >= 1e6 || size < 1e-4 && size > 0:
		return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(v, 'g', 3, 64))
	case size >= 1000:
		return humanize.Comma(int64(math.Round(v)))
	}
	return strconv.FormatFloat(v, 'g', 6, 64)
}
