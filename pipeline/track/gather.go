package track

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/errgroup"

	"wordburst/internal/hugepage"
	"wordburst/internal/parallel"
	"wordburst/internal/spill"
	"wordburst/pipeline/recur"
)

const (
	lanes         = 2 // rounds under way at a time, so that one's replay overlaps the other's visits
	positionBytes = 8
	reserve       = 32 << 20 // of their quarter, left for what does not shrink with the budget
	stride        = 1024
)

// A round is the words whose positions are gathered by one replay.
type round struct {
	first int // the index of its first word among all
	words []*recur.Word
	uses  uint64
}

// Each calls visit, on all cores, with the index and track of each of the words,
// which come from the text's summary or its [Text.Phrases]. A track is valid during its visit only.
// Each goroutine has its own scratch value. A text takes one call at a time.
func Each[Scratch any](ctx context.Context, text *Text, words []*recur.Word, visit func(*Scratch, int, Track)) error {
	rounds, err := plan(words, uint64(text.Memory), uint64(text.spareMemory()))
	if err != nil {
		return err
	}
	budget := &spill.Budget{Memory: text.Memory}
	defer budget.Close()
	fill := func(ctx context.Context, i int, buffer, next []uint64) error {
		return rounds[i].fill(ctx, text, buffer, next)
	}
	if len(rounds) > mostReplays {
		buckets, err := deal(ctx, text, rounds, budget)
		if err != nil {
			return err
		}
		defer clear(text.buffers[:]) // memory is short
		fill = func(ctx context.Context, i int, buffer, next []uint64) error {
			rounds[i].fillFrom(buckets, i, buffer, next)
			return cmp.Or(budget.Err(), ctx.Err())
		}
	}
	barriers, ways := text.barriers(), text.makeBuffers(rounds)
	group, ctx := errgroup.WithContext(ctx)
	for lane := range ways {
		group.Go(func() error {
			for i := lane; i < len(rounds); i += ways {
				positions, next := rounds[i].layOut(text, text.buffers[lane])
				if err := fill(ctx, i, text.buffers[lane], next); err != nil {
					return err
				}
				parallel.Each(len(positions), func(scratch *Scratch, j int) {
					visit(scratch, rounds[i].first+j, Track{positions[j], text.Length(), barriers})
				})
			}
			return nil
		})
	}
	return group.Wait()
}

// makeBuffers returns how many lanes it made room for: one, if the commonest words leave no room for more.
func (t *Text) makeBuffers(rounds []round) (ways int) {
	ways = min(lanes, len(rounds))
	if uses := largest(rounds, 0, lanes) + largest(rounds, 1, lanes); int64(uses)*positionBytes > t.spareMemory()/4 {
		ways = min(1, ways)
	}
	clear(t.buffers[ways:])
	for lane := range ways {
		if uses := largest(rounds, lane, ways); uses > len(t.buffers[lane]) {
			t.buffers[lane] = nil // so that the collector may make room
			t.buffers[lane] = hugepage.Make[uint64](uses)
		}
	}
	return ways
}

// plan cuts the words into rounds of about equal size, as many for each lane.
func plan(words []*recur.Word, memory, spare uint64) (rounds []round, err error) {
	var total uint64
	for _, w := range words {
		total += w.Count
		if w.Count > math.MaxUint32 {
			return nil, fmt.Errorf("%q has too many uses for its positions to be gathered: leave it out with --exclude-words", w.Text)
		} else if w.Count*positionBytes > memory/2 {
			return nil, fmt.Errorf("the positions of %q need --memory %s; or leave the word out with --exclude-words",
				w.Text, humanize.IBytes(3*w.Count*positionBytes))
		}
	}
	budget := max(spare/16, spare/4-min(spare/4, reserve))
	count := (total*positionBytes/max(1, budget) + 1) * lanes
	var gathered uint64
	for i, w := range words {
		if n := len(rounds); gathered >= uint64(n)*(total/count+1) || (rounds[n-1].uses+w.Count)*positionBytes > budget {
			rounds = append(rounds, round{first: i})
		}
		last := &rounds[len(rounds)-1]
		last.words, last.uses, gathered = words[last.first:i+1], last.uses+w.Count, gathered+w.Count
	}
	return rounds, nil
}

func largest(rounds []round, lane, ways int) (uses int) {
	for i := lane; i < len(rounds); i += ways {
		uses = max(uses, int(rounds[i].uses))
	}
	return uses
}

// layOut returns each word's positions, which lie end to end in buffer, and the place there of its first.
func (r round) layOut(text *Text, buffer []uint64) (positions [][]uint64, starts []uint64) {
	positions, starts = make([][]uint64, len(r.words)), make([]uint64, len(r.words))
	var start uint64
	for i, w := range r.words {
		if known, isPhrase := text.phrases[w.Text]; isPhrase {
			positions[i] = known
			continue
		}
		starts[i], positions[i] = start, buffer[start:start+w.Count]
		start += w.Count
	}
	return positions, starts
}

// fill writes each word's positions into buffer, from its place in next on.
func (r round) fill(ctx context.Context, text *Text, buffer, next []uint64) error {
	p := newPicker(text)
	for i, w := range r.words {
		if err := p.want(text, w, i+1); err != nil {
			return err
		}
	}
	return p.replay(ctx, text, func(uses []use, first uint64) {
		for _, u := range uses {
			buffer[next[u.slot-1]] = first + uint64(u.offset)
			next[u.slot-1]++
		}
	})
}
