package track

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/errgroup"

	"wordburst/internal/hugepage"
	"wordburst/internal/parallel"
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
	rounds, err := plan(words, uint64(text.Memory))
	if err != nil {
		return err
	}
	barriers := text.barriers()
	group, ctx := errgroup.WithContext(ctx)
	for lane := range min(lanes, len(rounds)) {
		group.Go(func() error {
			if uses := largest(rounds, lane); uses > len(text.buffers[lane]) {
				text.buffers[lane] = hugepage.Make[uint64](uses)
			}
			for i := lane; i < len(rounds); i += lanes {
				positions, err := rounds[i].gather(ctx, text, text.buffers[lane])
				if err != nil {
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

// plan cuts the words into rounds of about equal size, as many for each lane.
func plan(words []*recur.Word, memory uint64) (rounds []round, err error) {
	var total uint64
	for _, w := range words {
		total += w.Count
		if w.Count*positionBytes > memory/2 {
			return nil, fmt.Errorf("the positions of %q need --memory %s; or leave the word out with --exclude-words",
				w.Text, humanize.IBytes(3*w.Count*positionBytes))
		}
	}
	budget := max(memory/16, memory/4-min(memory/4, reserve))
	count := (total*positionBytes/max(1, budget) + 1) * lanes
	var gathered uint64
	for i, w := range words {
		if gathered >= uint64(len(rounds))*(total/count+1) {
			rounds = append(rounds, round{first: i})
		}
		last := &rounds[len(rounds)-1]
		last.words, last.uses, gathered = words[last.first:i+1], last.uses+w.Count, gathered+w.Count
	}
	return rounds, nil
}

func largest(rounds []round, lane int) (uses int) {
	for i := lane; i < len(rounds); i += lanes {
		uses = max(uses, int(rounds[i].uses))
	}
	return uses
}

// gather returns each word's positions, which it lays end to end in buffer.
func (r round) gather(ctx context.Context, text *Text, buffer []uint64) ([][]uint64, error) {
	s := sorter{slots: make([]uint32, text.Dictionary.Words().Len()), next: make([]uint64, 1+len(r.words)), buffer: buffer}
	positions := make([][]uint64, len(r.words))
	var start uint64
	for i, w := range r.words {
		if known, isPhrase := text.phrases[w.Text]; isPhrase {
			positions[i] = known
			continue
		}
		id, found := text.Dictionary.Lookup(w.Text)
		if !found {
			return nil, fmt.Errorf("%q is not a word of the text", w.Text)
		}
		s.slots[id], s.next[i+1], positions[i] = uint32(i+1), start, buffer[start:start+w.Count]
		start += w.Count
	}
	if start == 0 {
		return positions, nil
	}
	return positions, text.Replay(ctx, func(ids []uint32) {
		for part := range slices.Chunk(ids, stride) {
			s.place(s.pick(part))
			s.passed += uint64(len(part))
		}
	})
}

// A sorter deals a text's positions out to their words.
type sorter struct {
	slots  []uint32 // by id; 0 for the words of other rounds
	next   []uint64 // by slot, the place in buffer of its next position
	buffer []uint64
	passed uint64
	picked [stride]use
}

type use struct{ slot, offset uint32 }

// pick keeps the round's words without a branch, which could not be predicted.
func (s *sorter) pick(ids []uint32) []use {
	slots, n := s.slots, uint32(0)
	for offset, id := range ids {
		slot := slots[id]
		s.picked[n%stride] = use{slot, uint32(offset)}
		n += -slot >> 31
	}
	return s.picked[:n]
}

func (s *sorter) place(uses []use) {
	next, buffer, first := s.next, s.buffer, s.passed+1
	for _, u := range uses {
		buffer[next[u.slot]] = first + uint64(u.offset)
		next[u.slot]++
	}
}
