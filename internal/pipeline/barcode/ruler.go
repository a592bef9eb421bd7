package barcode

import (
	"slices"
	"sort"
	"time"

	"github.com/dustin/go-humanize"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
	"wordburst/pipeline/track"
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
	var times []int64
	for step := range uint64(steps + 1) {
		position := max(1, s.Summary.Length*step/steps)
		ruler.Labels, times = append(ruler.Labels, humanize.Comma(int64(position))), append(times, timeAt(s, position))
	}
	if times[steps] == source.NoTime {
		return ruler
	}
	return Ruler{"date (UTC) at that point of the text", dates(times)}
}

// timeAt returns the time by which the post at a position was placed.
func timeAt(s *study.Study, position uint64) int64 {
	passages := s.Text().Passages
	here := passages[sort.Search(len(passages), func(i int) bool { return passages[i].End >= position })].Post
	switch collation := s.Summary.Settings.Collation; {
	case here == nil:
	case collation == string(collate.Arrival):
		return here.Time
	case collation == string(collate.ByThread), collation == recur.IntraThread:
		return passages[slices.IndexFunc(passages, func(p track.Passage) bool { return p.Post.Thread == here.Thread })].Post.Time
	}
	return source.NoTime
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
