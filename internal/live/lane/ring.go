package lane

import (
	"slices"
	"sync"

	"wordburst/pipeline/recur"
	"wordburst/source"
)

const (
	// windowSlices is the number of steps in which a window slides its own length.
	windowSlices = 12
	maxSlices    = 2 * (windowSlices + 2) // on both sides of a clock that was set back
)

// A ring holds the closed threads. Summaries do not subtract, so a window is cut
// into slices of time that leave it whole. Without a window there is one slice.
type ring struct {
	window int64
	start  int64 // of the window
	past   []slice
	joined func() *recur.Summary // past, as one text

	current    text
	begins     int64 // current's start
	vocabulary vocabulary
}

// A slice is summarised when first needed: in catching up, most never are.
type slice struct {
	begins  int64
	summary func() *recur.Summary
}

// floor returns the start of the slice that holds a time.
func (r *ring) floor(time int64) int64 {
	if r.window == 0 || time == source.NoTime {
		return source.NoTime
	}
	step := r.window / windowSlices
	return time - (time%step+step)%step
}

// turnTo makes current the slice of a time, unless it is a later one already.
func (r *ring) turnTo(time int64) {
	if begins := r.floor(time); begins > r.begins {
		r.seal()
		r.begins = begins
	}
}

func (r *ring) seal() {
	if full := r.current; r.vocabulary.size > 0 {
		past := r.past[max(0, len(r.past)+1-maxSlices):] // only a clock that is often set back makes more
		r.setPast(append(slices.Clip(past), slice{r.begins, sync.OnceValue(func() *recur.Summary { return full.summary(0) })}))
		r.current = text{settings: full.settings, dictionary: full.dictionary}
		r.vocabulary.reset()
	}
}

// slide drops the slices outside the window that ends now. Those a little after
// it stay, as the clock may have been set back by posts that are merely late.
func (r *ring) slide(now int64) {
	if r.window == 0 {
		return
	}
	r.start = r.floor(now - r.window)
	outside := func(s slice) bool { return s.begins < r.start || s.begins > now+r.window }
	if outside(slice{begins: r.begins}) {
		r.seal()
		r.begins = r.floor(min(r.begins, now))
	}
	if slices.ContainsFunc(r.past, outside) {
		r.setPast(slices.DeleteFunc(slices.Clone(r.past), outside))
	}
}

func (r *ring) setPast(past []slice) {
	r.past = past
	r.joined = sync.OnceValue(func() *recur.Summary {
		joined := past[0].summary()
		for _, s := range past[1:] {
			joined = join(joined, s.summary())
		}
		return joined
	})
}

// summary summarises the closed threads followed by open ones.
func (r *ring) summary(minCount uint64, open [][]post) *recur.Summary {
	if len(r.past) == 0 {
		return r.current.summary(minCount, open...)
	}
	all := join(r.joined(), r.current.summary(0, open...))
	all.Words = slices.Clone(slices.DeleteFunc(all.Words, func(w recur.Word) bool { return w.Count < minCount }))
	return all
}

func join(a, b *recur.Summary) *recur.Summary {
	joined, err := recur.Join(a, b)
	if err != nil {
		panic(err) // a lane's summaries are whole, of one setting, and far from 2⁶³ words
	}
	return joined
}
