package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"wordburst/pipeline/table"
	"wordburst/pipeline/track"
)

// Lengths are the words in each post or thread that has any, beside the log-normal
// of greatest likelihood (Text S1, figure 1).
type Lengths struct {
	Unit      string  // "post" or "thread"
	Mu, Sigma float64 // of the natural logarithm
	Distance  float64 // Kolmogorov and Smirnov's, from the log-normal
	Bins      []LengthBin
}

// A LengthBin counts the lengths from From to To, both included.
type LengthBin struct {
	From, To, Count int
	Expected        float64
}

// Lengths fits the lengths of an archive's posts, and of its threads.
func (s *Study) Lengths() ([]Lengths, error) {
	if err := s.lacks(posts); err != nil {
		return nil, err
	} else if err := s.Text().RequireRoom(true); err != nil {
		return nil, err
	} else if s.lengths == nil {
		s.lengths = []Lengths{fitLengths("post", s.Text().Posts()), fitLengths("thread", s.Text().Threads())}
	}
	return s.lengths, nil
}

func fitLengths(unit string, parts *track.Partition) Lengths {
	logs := make([]float64, parts.Len())
	for part, size := range parts.Sizes() {
		logs[part] = math.Log(float64(size))
	}
	slices.Sort(logs)
	l := Lengths{Unit: unit}
	l.Mu, l.Sigma = stat.PopMeanStdDev(logs, nil)
	model, n := distuv.Normal{Mu: l.Mu, Sigma: l.Sigma}, float64(len(logs))
	for i, x := range logs {
		l.Distance = max(l.Distance, model.CDF(x)-float64(i)/n, float64(i+1)/n-model.CDF(x))
	}
	l.Bins = binLengths(logs, model)
	return l
}

// binLengths makes about four bins to a doubling. A length stands for all that round to it.
func binLengths(logs []float64, model distuv.Normal) (bins []LengthBin) {
	n := float64(len(logs))
	for from := 1; len(logs) > 0; {
		to := from + from/5
		lower, upper := math.Log(float64(from)-0.5), math.Log(float64(to)+0.5)
		count, _ := slices.BinarySearch(logs, upper)
		bins = append(bins, LengthBin{from, to, count, n * (model.CDF(upper) - model.CDF(lower))})
		from, logs = to+1, logs[count:]
	}
	return bins
}

func lengthColumns(lengths []Lengths) table.Table {
	var tables []table.Table
	for _, l := range lengths {
		tables = append(tables, table.Table{
			table.Ints("words_from", l.Bins, func(b *LengthBin) int64 { return int64(b.From) }),
			table.Ints("words_to", l.Bins, func(b *LengthBin) int64 { return int64(b.To) }),
			table.Ints("count", l.Bins, func(b *LengthBin) int64 { return int64(b.Count) }),
			table.Floats("log_normal", l.Bins, func(b *LengthBin) float64 { return b.Expected }),
		}.Labelled("unit", l.Unit))
	}
	return table.Stack(tables...)
}
