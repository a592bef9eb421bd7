package pipeline

import (
	"context"
	"math"
	"slices"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// A census counts each word's uses up to 255, in one byte. That tells which words are too rare
// to be kept. Reading and clearing it cost only as much as the text, so one serves many slices.
type census struct {
	uses     []uint8  // by id
	used     []uint32 // the ids with any, while they are few
	distinct int
	length   uint64
}

// take counts a whole text afresh, in the order that is quickest.
func (s *census) take(ctx context.Context, c *Corpus) error {
	s.reset()
	known, unread := c.Dictionary.Words().Len(), c.isUnread()
	return c.Collated(collate.ByThread).replayWords(ctx, func(p Passage) error {
		if unread {
			known = c.Dictionary.Words().Len()
		}
		s.add(p.IDs, known)
		return nil
	})
}

// add takes marked ids, of a dictionary that has so many words.
func (s *census) add(ids []uint32, words int) {
	if words > len(s.uses) {
		s.uses = slices.Grow(s.uses, words-len(s.uses))[:words]
	}
	uses := s.uses
	for _, id := range ids {
		id &^= token.Stop
		n := uint32(uses[id])
		uses[id] = uint8(n + 1 - (n+1)>>8)
		if n == 0 {
			s.meet(id)
		}
	}
	s.length += uint64(len(ids))
}

func (s *census) meet(id uint32) {
	s.distinct++
	if len(s.used) <= len(s.uses)/32 {
		s.used = append(s.used, id)
	}
}

// all yields the ids that were used, in any order.
func (s *census) all(yield func(id uint32, uses uint64) bool) {
	if len(s.used) == s.distinct {
		for _, id := range s.used {
			if !yield(id, uint64(s.uses[id])) {
				return
			}
		}
		return
	}
	for id, uses := range s.uses {
		if uses > 0 && !yield(uint32(id), uint64(uses)) {
			return
		}
	}
}

func (s *census) reset() {
	for id := range s.all {
		s.uses[id] = 0
	}
	*s = census{uses: s.uses, used: s.used[:0]}
}

// least returns the fewest uses that the census can show for a word used minCount times.
func (s *census) least(minCount uint64) uint64 {
	if minCount > s.length {
		return NoWords
	}
	return min(minCount, math.MaxUint8)
}

// counterLength is the length of text from which a [recur.Counter] repays its tables.
const counterLength = 256 << 10

// countAfterCensus reads the text twice, and holds only the words that may be kept.
func (c *Corpus) countAfterCensus(ctx context.Context, wanted Wanted, s *census) (*recur.Summary, error) {
	if err := s.take(ctx, c); err != nil {
		return nil, err
	}
	chosen, err := c.choose(wanted, s.least(wanted.MinCount), s.all)
	if err != nil {
		return nil, err
	}
	summary := &recur.Summary{Settings: c.Settings(), Length: s.length, NoSums: c.omitSums}
	switch {
	case len(chosen.ids) == 0:
	case s.length < counterLength:
		summary.Words, err = c.countEachUse(ctx, c.allUses, c.shortlistFor(chosen.ids, s.length), chosen)
	default:
		summary, err = c.countListed(ctx, c.shortlistFor(chosen.ids, s.length), chosen)
	}
	if err != nil {
		return nil, err
	}
	summary.Distinct, summary.Rest = s.distinct, c.restOf(ctx, c.allUses, chosen)
	return summary, nil
}
