package burst

import (
	"math/bits"
	"slices"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/table"
	"wordburst/source"
)

// maxSample bounds the mentions that an episode keeps. It keeps at least half as many.
const maxSample = 16

// A Mention is one of an alert's posts, with the alert's figures up to it.
type Mention struct {
	source.Place
	Content     collate.Key
	Time        int64
	Posts, Span int64
}

// sample keeps the first mention and every 2ᵏ-th after it, with the least k that fits.
func (e *episode) sample(post *reading) {
	stride := int64(1) << bits.Len64(uint64(e.Posts-1)/maxSample)
	skips := func(m Mention) bool { return (m.Posts-1)%stride != 0 }
	latest := Mention{Time: post.Time, Posts: e.Posts, Span: e.Span}
	if post.part != "" {
		latest.Place, latest.Content = source.Place{Part: post.part, Offset: post.Offset}, post.Content
	}
	if skips(latest) {
		return
	} else if len(e.mentions) >= maxSample {
		e.mentions = slices.DeleteFunc(slices.Clone(e.mentions), skips)
	}
	e.mentions = append(slices.Grow(e.mentions, max(4-len(e.mentions), 1)), latest)
}

// A Step is a stretch of an alert.
type Step struct {
	From int64   `json:"from"` // Unix milliseconds
	To   int64   `json:"to"`
	Rate float64 `json:"rate"`
}

// Course returns the alert's rate over time, in about eight steps of as many mentions. An undated alert has none.
func (a *Alert) Course() (steps []Step) {
	if len(a.Sample) == 0 || a.Start.IsZero() || !a.End.After(a.Start) {
		return nil
	}
	last := Mention{Time: a.End.UnixMilli(), Posts: a.Posts, Span: int64(1e6 * float64(a.Posts) / a.Rate)}
	from, least := a.Sample[0], max(3, a.Posts/8)
	for _, to := range append(slices.Clip(a.Sample), last) {
		fits := to.Posts-from.Posts >= least && last.Posts-to.Posts >= least/2 && to.Time < last.Time
		if to.Time > from.Time && to.Span > from.Span && (fits || to == last) {
			steps = append(steps, Step{from.Time, to.Time, table.Round(1e6 * float64(to.Posts-from.Posts) / float64(to.Span-from.Span))})
			from = to
		}
	}
	return steps
}
