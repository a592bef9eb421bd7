package barcode

import (
	"slices"
	"sort"
	"time"

	"github.com/dustin/go-humanize"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
	"wordburst/source"
)

// A Ruler labels evenly spaced places along a text, from its first word to its last.
type Ruler struct {
	Name   string   `json:"name"`
	Labels []string `json:"labels"`
}

// RulerOf gives dates where a study's text is in order of time, and positions otherwise.
func RulerOf(s *study.Study) Ruler {
	const steps = 4
	ruler, passages := Ruler{Name: "position in the text (words)"}, s.Text().Passages
	placed := placedTimes(s)
	var times []int64
	for step := range uint64(steps + 1) {
		position := max(1, s.Summary.Length*step/steps)
		here := sort.Search(len(passages), func(i int) bool { return passages[i].End >= position })
		ruler.Labels, times = append(ruler.Labels, humanize.Comma(int64(position))), append(times, placed[here])
	}
	if times[steps] == source.NoTime {
		return ruler
	}
	first, last := withoutStrays(placed)
	for i, t := range times {
		if t != source.NoTime {
			times[i] = min(max(t, first), last)
		}
	}
	return Ruler{"date (UTC) at that point of the text", dates(times)}
}

// placedTimes returns the time by which each passage was placed.
func placedTimes(s *study.Study) (times []int64) {
	collation, passages := s.Summary.Settings.Collation, s.Text().Passages
	byThread := collation == string(collate.ByThread) || collation == recur.IntraThread
	for i, p := range passages {
		switch {
		case p.Post == nil, !byThread && collation != string(collate.Arrival):
			times = append(times, source.NoTime)
		case byThread && i > 0 && passages[i-1].Post.Thread == p.Post.Thread:
			times = append(times, times[i-1])
		default:
			times = append(times, p.Post.Time)
		}
	}
	return times
}

// withoutStrays returns the range of some times, less any of the outer hundredths that a long silence cuts off.
func withoutStrays(times []int64) (first, last int64) {
	times = slices.DeleteFunc(slices.Sorted(slices.Values(times)), func(t int64) bool { return t == source.NoTime })
	from := (len(times) + 80) / 100 // at least one of twenty
	to := len(times) - 1 - from
	silence := (times[to] - times[from]) / 4
	for from > 0 && times[from]-times[from-1] <= silence {
		from--
	}
	for to < len(times)-1 && times[to+1]-times[to] <= silence {
		to++
	}
	return times[from], times[to]
}

// dates uses the coarsest layout that tells the times apart.
func dates(times []int64) (labels []string) {
	for _, layout := range []string{"2006-01", time.DateOnly, "Jan 2 15:04"} {
		labels = slices.Repeat([]string{"undated"}, len(times))
		for i, t := range times {
			if t != source.NoTime {
				labels[i] = time.UnixMilli(t).UTC().Format(layout)
			}
		}
		if len(slices.Compact(slices.Clone(labels))) == len(labels) {
			break
		}
	}
	return labels
}
