// Package trend follows words through time, and finds those whose rate changes by
// more than their burstiness explains. docs/answers.md gives the test.
package trend

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"gonum.org/v1/gonum/mathext"

	"wordburst/internal/pipeline/fdr"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/track"
)

// A Kind is a way in which a word's rate changes.
type Kind string

// The kinds.
const (
	Arrived  Kind = "arrived"
	Rose     Kind = "rose"
	Fell     Kind = "fell"
	Vanished Kind = "vanished"
)

// leastFactor keeps out the commonest words, whose slightest drift is sure.
const leastFactor = 2

// A Change is that of a word from period A to the next, B.
type Change struct {
	Word string
	Kind Kind
	A, B Side
	P, Q float64
}

// A Side is a word in one period.
type Side struct {
	*Period
	Count              uint64
	DAuthors, DThreads float64
}

// Rate returns the uses per million words.
func (s Side) Rate() float64 { return perMillion(s.Count, s.Words) }

// Options say which changes are looked for.
type Options struct {
	Unit     Unit
	MinCount uint64 // in the two periods together
	FDR      float64
}

// Findings are the changes that hold, by period and then the surest first.
type Findings struct {
	Periods []Period
	Tests   int
	Changes []Change
}

// Find tests some words of an archive between each period and the next.
func Find(ctx context.Context, text *track.Text, words []*recur.Word, options Options) (*Findings, error) {
	if err := text.RequireRoom(true); err != nil {
		return nil, err
	}
	calendar := calendarOf(text, options.Unit)
	if len(calendar.periods) < 2 {
		return nil, ErrNoPeriods
	}
	c, byWord := newCensus(text, calendar), make([][]Change, len(words))
	var tests atomic.Int64
	err := track.Each(ctx, text, words, func(tally *track.Tally, i int, t track.Track) {
		usages := c.count(tally, t.Positions)
		for b := 1; b < len(usages); b++ {
			if usages[b-1].uses+usages[b].uses < max(1, options.MinCount) {
				continue
			}
			tests.Add(1)
			if change, found := c.change(usages, b); found && change.P <= options.FDR {
				change.Word = words[i].Text
				byWord[i] = append(byWord[i], change)
			}
		}
	})
	found := &Findings{Periods: c.periods, Tests: int(tests.Load()), Changes: slices.Concat(byWord...)}
	found.keepDiscoveries(options.FDR)
	return found, err
}

func (f *Findings) keepDiscoveries(rate float64) {
	slices.SortStableFunc(f.Changes, func(a, b Change) int { return cmp.Or(cmp.Compare(a.P, b.P), strings.Compare(a.Word, b.Word)) })
	fdr.Correct(f.Changes, f.Tests, func(c *Change) (float64, *float64) { return c.P, &c.Q })
	f.Changes = slices.DeleteFunc(f.Changes, func(c Change) bool { return c.Q > rate })
	slices.SortStableFunc(f.Changes, func(a, b Change) int { return cmp.Compare(a.B.Start, b.B.Start) })
}

// change tests a word between period b and the one before, if its rate moved far enough.
// A silence on either side counts for as many periods as it lasts.
func (c *census) change(usages []usage, b int) (change Change, found bool) {
	from, to := b-1, b+1
	before, after := perMillion(usages[b-1].uses, c.periods[b-1].Words), perMillion(usages[b].uses, c.periods[b].Words)
	switch {
	case before == 0:
		change.Kind = Arrived
		for from > 0 && usages[from-1].uses == 0 {
			from--
		}
	case after == 0:
		change.Kind = Vanished
		for to < len(usages) && usages[to].uses == 0 {
			to++
		}
	case after >= leastFactor*before:
		change.Kind = Rose
	case before >= leastFactor*after:
		change.Kind = Fell
	default:
		return change, false
	}
	change.A, change.B = c.side(usages, b-1), c.side(usages, b)
	words, x, y := c.wordsBefore[to]-c.wordsBefore[from], usages[b-1], usages[b]
	worth := min(worthByThread(x, y, words, c.squaresBefore[to]-c.squaresBefore[from]), worthByAuthor(change.A)+worthByAuthor(change.B))
	share, chance := y.capped/(x.capped+y.capped), (c.wordsBefore[to]-c.wordsBefore[b])/words
	if after < before {
		share, chance = x.capped/(x.capped+y.capped), 1-chance
	}
	change.P = min(1, 2*mathext.RegIncBeta(worth*share, worth*(1-share)+1, chance)) // the binomial's tail, for counts that need not be whole
	return change, true
}

// worthByThread is how many independent uses would vary as the threads' do, by Σ(y − f·m)².
func worthByThread(a, b usage, words, squares float64) float64 {
	uses := a.capped + b.capped
	f := uses / words
	return uses * uses / max(uses, a.squares+b.squares-2*f*(a.products+b.products)+f*f*squares)
}

// worthByAuthor is how many uses there are, given that few people may have written them all.
func worthByAuthor(s Side) float64 {
	if math.IsNaN(s.DAuthors) || s.DAuthors == 0 { // no author is named
		return float64(s.Count)
	}
	return s.DAuthors * float64(s.Count)
}
