package pipeline

import (
	"context"
	"math"

	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// counterWords is how many words a counter may hold before their uses are known. If all were common, they would take a third of the memory.
func (c *Corpus) counterWords() uint32 { return uint32(min(max(c.options.Memory/2048, 64), 1<<28)) }

func (c *Corpus) hasFewWords() bool { return c.Dictionary.Words().Len() <= int(c.counterWords()) }

// countAtOnce counts in one replay, so it serves running text that is still to be read. The words
// that come too late for the counter are mostly rare. Their uses are put aside, and counted afterwards.
func (c *Corpus) countAtOnce(ctx context.Context, wanted Wanted) (summary *recur.Summary, err error) {
	counter, late := c.newCounter(c.Dictionary), &lateWords{corpus: c, first: c.counterWords()}
	counter.Limit(late.first)
	if c.isUnread() {
		err = c.Replay(ctx, func(p Passage) error {
			err := late.take(p.IDs)
			counter.Add(p.IDs)
			return err
		})
	} else {
		err = c.feed(ctx, nil, counter)
	}
	if err != nil {
		return nil, err
	}
	summary = counter.SummaryOf(c.choiceOf(wanted).keeps)
	return summary, late.addTo(ctx, summary, wanted)
}

// lateWords keeps the uses of the ids from first on.
type lateWords struct {
	corpus *Corpus
	first  uint32
	length uint64 // of the text
	census census

	base         uint64   // the position of the first use that waits to be spooled
	ids, offsets []uint32 // of those
	spooled      []lateBatch
}

// A lateBatch lies in the spool as the ids of some uses, and then their offsets from a position.
type lateBatch struct {
	start int64
	uses  int
	base  uint64
}

// take replaces the late ids of the text's next words by first.
func (l *lateWords) take(ids []uint32) (err error) {
	const batchUses = 16 << 10
	start, first := l.length+1, l.first
	l.length += uint64(len(ids))
	if l.corpus.hasFewWords() {
		return nil
	} else if len(l.ids) >= batchUses || l.length-l.base > math.MaxUint32 {
		err = l.flush()
	}
	if len(l.ids) == 0 {
		l.base = start
	}
	for i, id := range ids {
		if id&^token.Stop >= first {
			l.ids, l.offsets, ids[i] = append(l.ids, id), append(l.offsets, uint32(start-l.base)+uint32(i)), first
		}
	}
	return err
}

func (l *lateWords) flush() error {
	if len(l.ids) == 0 {
		return nil
	}
	l.census.add(l.ids, l.corpus.Dictionary.Words().Len())
	start, err := l.corpus.spool.add(append(l.ids, l.offsets...))
	l.spooled = append(l.spooled, lateBatch{start, len(l.ids), l.base})
	l.ids, l.offsets = l.ids[:0], l.offsets[:0]
	return err
}

// addTo completes the summary of the other words.
func (l *lateWords) addTo(ctx context.Context, summary *recur.Summary, wanted Wanted) error {
	if err := l.flush(); err != nil || len(l.spooled) == 0 {
		return err
	}
	chosen, err := l.corpus.choose(wanted, l.census.least(wanted.MinCount), l.census.all)
	summary.Distinct, summary.Rest = summary.Distinct+l.census.distinct, l.corpus.restOf(ctx, l.uses, chosen)
	l.census = census{}
	if err != nil || len(chosen.ids) == 0 {
		return err
	}
	words, err := l.corpus.countEachUse(ctx, l.uses, l.corpus.shortlistFor(chosen.ids, l.length), chosen)
	addWords(summary, words)
	return err
}

// uses is a [useList].
func (l *lateWords) uses(ctx context.Context, visit func(uses)) error {
	var positions []uint64
	replay := l.corpus.spool.replay(true, func(Passage) error { return nil })
	for _, batch := range l.spooled {
		if err := replay.play(ctx, batch.start, 2*batch.uses); err != nil {
			return err
		}
		positions = positions[:0]
		for _, offset := range replay.IDs[batch.uses:] {
			positions = append(positions, batch.base+uint64(offset))
		}
		visit(uses{ids: replay.IDs[:batch.uses], positions: positions})
	}
	return nil
}
