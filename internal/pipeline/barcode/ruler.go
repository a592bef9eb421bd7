package barcode

import (
	"slices"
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
	ruler := Ruler{Name: "position in the text (words)"}
	var positions []uint64
	for step := range uint64(steps + 1) {
		positions = append(positions, max(1, s.Summary.Length*step/steps))
		ruler.Labels = append(ruler.Labels, humanize.Comma(int64(positions[step])))
	}
	placed, times := placedTimes(s, positions)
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

// placedTimes returns the time by which each dated post was placed, and that at each of some positions.
func placedTimes(s *study.Study, positions []uint64) (dated, at []int64) {
	collation, text := s.Summary.Settings.Collation, s.Text()
	byThread := collation == string(collate.ByThread) || collation == recur.IntraThread
	at = slices.Repeat([]int64{source.NoTime}, len(positions))
	if !text.HasPosts() || !byThread && collation != string(collate.Arrival) {
		return nil, at
	}
	dated = make([]int64, 0, text.Size.Posts)
	var placed int64
	var thread uint32
	var found int
	for i, p := range text.Passages {
		if !byThread || i == 0 || p.Post.Thread != thread {
			placed, thread = p.Post.Time, p.Post.Thread
		}
		if placed != source.NoTime {
			dated = append(dated, placed)
		}
		for ; found < len(positions) && positions[found] <= p.End; found++ {
			at[found] = placed
		}
	}
	return dated, at
}

// withoutStrays returns the range of some times, less any of the outer hundredths that a long silence cuts off.
func withoutStrays(times []int64) (first, last int64) {
	slices.Sort(times)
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
