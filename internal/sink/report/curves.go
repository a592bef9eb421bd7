package report

import (
	"cmp"
	"context"
	"errors"
	"math"

	"wordburst/internal/parallel"
	"wordburst/internal/pipeline/barcode"
	"wordburst/internal/pipeline/trend"
	"wordburst/internal/sink/figure"
	"wordburst/pipeline/shape"
	"wordburst/pipeline/study"
)

// curves are one word's pictures, in few bytes: a page holds thousands.
type curves struct {
	Gaps     []uint64 `json:"gaps,omitempty"`  // in each bin
	Fitted   [2]int   `json:"fitted"`          // the first bin that is a fit point, and the one after the last
	Pools    []int    `json:"pools,omitempty"` // 100·log₁₀ of τ, 1/f and 1/m, by turns
	Real     string   `json:"real,omitempty"`
	Shuffled string   `json:"shuffled,omitempty"`
	Uses     []uint64 `json:"uses,omitempty"` // by period
}

func (c *Profile) addCurves(ctx context.Context, s *study.Study) (err error) {
	all := make([]curves, len(s.Rows))
	parallel.Each(len(all), func(w *shape.Word, i int) {
		w.Set(&s.Rows[i], s.Options.Fit)
		all[i].set(w)
	})
	if s.Text() != nil {
		c.Ruler = new(barcode.RulerOf(s))
		err = cmp.Or(addBarcodes(ctx, s, all), c.addRates(ctx, s, all))
	}
	c.Curves = map[string]curves{}
	for i, row := range s.Rows {
		c.Curves[row.Text] = all[i]
	}
	return err
}

func (c *curves) set(w *shape.Word) {
	for _, bin := range w.Gaps {
		c.Gaps = append(append(c.Gaps, make([]uint64, bin.Index-len(c.Gaps))...), bin.Count)
	}
	if w.Curve.Fittable() {
		c.Fitted = [2]int{w.Curve.FirstBin, w.Curve.FirstBin + len(w.Curve.X)}
	}
	for _, pool := range w.Pooled() {
		c.Pools = append(c.Pools, centiLog(pool.Tau), -centiLog(pool.Density), -centiLog(pool.Hazard))
	}
}

func centiLog(v float64) int { return int(math.Round(100 * math.Log10(v))) }

func addBarcodes(ctx context.Context, s *study.Study, all []curves) error {
	pairs, err := barcode.Of(ctx, s, figure.BarcodeCells)
	for i, pair := range pairs {
		all[i].Real, all[i].Shuffled = spell(pair.Real), spell(pair.Shuffled)
	}
	return err
}

// addRates adds nothing to a corpus without dates.
func (c *Profile) addRates(ctx context.Context, s *study.Study, all []curves) error {
	course, err := trend.CourseOf(ctx, s)
	if _, refused := errors.AsType[study.Refusal](err); refused {
		return nil
	} else if err != nil {
		return err
	}
	for _, period := range course.Periods {
		c.Periods = append(c.Periods, [2]int64{period.Start, int64(period.Words)})
	}
	for i, uses := range course.Uses {
		all[i].Uses = uses
	}
	return nil
}

// spell writes a level as its digit, and 1 to 26 empty cells as a to z.
func spell(code barcode.Code) string {
	var text []byte
	for _, level := range code {
		switch last := len(text) - 1; {
		case level > 0:
			text = append(text, '0'+level)
		case last >= 0 && text[last] >= 'a' && text[last] < 'z':
			text[last]++
		default:
			text = append(text, 'a')
		}
	}
	return string(text)
}
