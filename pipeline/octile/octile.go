// Package octile describes distributions as the paper's box plots and bands do.
package octile

import (
	"fmt"
	"math"
	"slices"

	"wordburst/pipeline/table"
)

// Octiles cut values into eight equal shares: the least is at 0, the greatest at 8.
// They are NaN if there are no values.
type Octiles [9]float64

// Median returns the fourth octile.
func (o Octiles) Median() float64 { return o[4] }

// Of returns the octiles of a value of each item, less those that are not finite.
func Of[Item any](items []Item, value func(*Item) float64) Octiles {
	return OfSorted(Sorted(items, value))
}

// Sorted returns the finite values of items, in order.
func Sorted[Item any](items []Item, value func(*Item) float64) (values []float64) {
	for i := range items {
		if v := value(&items[i]); !math.IsNaN(v) && !math.IsInf(v, 0) {
			values = append(values, v)
		}
	}
	slices.Sort(values)
	return values
}

// OfSorted takes what [Sorted] returns. It interpolates as R and numpy do (Hyndman and Fan's type 7), which gonum does not offer.
func OfSorted(values []float64) (o Octiles) {
	for k := range o {
		o[k] = math.NaN()
		if last := len(values) - 1; last >= 0 {
			i, share := k*last/8, float64(k*last%8)/8
			o[k] = values[i] + share*(values[min(i+1, last)]-values[i])
		}
	}
	return o
}

// Running returns, for each item, the octiles of a finite value over the items
// around it: a tenth of them all, but from 21 to 201. The window stops at the ends.
func Running[Item any](items []Item, value func(*Item) float64) []Octiles {
	width := min(max(21, min(201, len(items)/10|1)), len(items))
	window := Sorted(items[:width], value)
	running := make([]Octiles, len(items))
	for i := range items {
		if start := i - width/2; start > 0 && start+width <= len(items) {
			window = replace(window, value(&items[start-1]), value(&items[start+width-1]))
		}
		running[i] = OfSorted(window)
	}
	return running
}

func replace(sorted []float64, leaving, entering float64) []float64 {
	i, _ := slices.BinarySearch(sorted, leaving)
	sorted = slices.Delete(sorted, i, i+1)
	i, _ = slices.BinarySearch(sorted, entering)
	return slices.Insert(sorted, i, entering)
}

// Columns returns the seven inner octiles, named PREFIX_o1 to PREFIX_o7 around PREFIX_median.
func Columns[Row any](prefix string, rows []Row, octiles func(*Row) Octiles) (columns table.Table) {
	for k := 1; k <= 7; k++ {
		name := fmt.Sprintf("%s_o%d", prefix, k)
		if k == 4 {
			name = prefix + "_median"
		}
		columns = append(columns, table.Floats(name, rows, func(r *Row) float64 { return octiles(r)[k] }))
	}
	return columns
}

// Row is like [Columns], for a table of one row.
func (o Octiles) Row(prefix string) table.Table {
	return Columns(prefix, []Octiles{o}, func(o *Octiles) Octiles { return *o })
}
