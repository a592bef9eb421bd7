// Package ngram counts a text's runs of two and three words, within a budget of memory.
package ngram

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/spill"
	"wordburst/pipeline/track"
)

const codeBits = 21

// MaxWords is the most words that can be numbered.
const MaxWords = 1<<codeBits - 1

// A Key is the numbers of a run's words, which count from 1.
type Key uint64

// KeyOf returns the key of three words or, if middle is 0, of two.
func KeyOf(first, middle, last uint32) Key {
	return Key(first)<<(2*codeBits) | Key(middle)<<codeBits | Key(last)
}

// Words undoes [KeyOf].
func (k Key) Words() (first, middle, last uint32) {
	return uint32(k >> (2 * codeBits)), uint32(k >> codeBits & MaxWords), uint32(k & MaxWords)
}

func (k Key) hash() uint64 {
	hi, lo := bits.Mul64(uint64(k), 0x9E3779B97F4A7C15)
	return (hi ^ lo) * 0xD6E8FEB86659FD93
}

// A Gram is a run with its uses, and those of them that come before punctuation.
type Gram struct {
	Key
	Count, Stops uint32
}

// A Role is a word's number, or 0 for a word that is in no run, with the places that it may take.
type Role uint32

// Ends lets a word stand first or last in a run. Without it, it may stand only in the middle.
const Ends Role = 1 << codeBits

// Count returns, in no order, the runs that are used minCount times. None crosses punctuation.
// roles is by id. What does not fit a quarter of the text's memory takes further passes.
func Count(ctx context.Context, text *track.Text, roles []Role, minCount uint32) ([]Gram, error) {
	const lanes, slotBytes = 2, 16
	slots := max(1<<12, int(text.Memory/4/lanes/slotBytes*2/3)) // a table that grows holds the old one too
	var counters [lanes]counter
	group, ctx := errgroup.WithContext(ctx)
	for lane := range uint64(lanes) {
		counters[lane] = counter{roles: roles, mostSlots: slots, minCount: minCount}
		group.Go(func() error { return counters[lane].countText(ctx, text, share{lane, lanes}) })
	}
	err := group.Wait()
	return append(counters[0].found, counters[1].found...), err
}

// mostReplays is the most passes that each read the text. For more, it is cheaper to write the runs down.
const mostReplays = 4

func (c *counter) countText(ctx context.Context, text *track.Text, whole share) error {
	replay := func() error { return text.ReplayMarked(ctx, c.add) }
	if err := c.countOnce(whole, replay); err != nil {
		return err
	} else if c.share.divisor/whole.divisor <= mostReplays {
		return c.countAll(c.shed, replay)
	}
	budget := &spill.Budget{Memory: text.Memory}
	defer budget.Close()
	done, divisor := c.share, c.share.divisor
	buckets := budget.NewBuckets(int(divisor/whole.divisor), text.Memory/64)
	c.reset(whole)
	err := text.ReplayMarked(ctx, func(ids []uint32) {
		for part := range slices.Chunk(ids, stride) {
			for _, key := range c.own(c.list(part)) {
				if hash := (key &^ stopped).hash(); !done.holds(hash) {
					buckets.Add(int(remainderOf(hash, divisor)/whole.divisor), uint64(key))
				}
			}
		}
	})
	buckets.Flush()
	for remainder := whole.remainder; remainder < divisor && err == nil; remainder += whole.divisor {
		err = c.countAll([]share{{remainder, divisor}}, func() error {
			c.addDealt(buckets.Blocks(int(remainder / whole.divisor)))
			return cmp.Or(budget.Err(), ctx.Err())
		})
	}
	return err
}

// countAll calls pass for each share, and for those that are shed from them.
func (c *counter) countAll(due []share, pass func() error) error {
	for ; len(due) > 0; due = append(due[1:], c.shed...) {
		if err := c.countOnce(due[0], pass); err != nil {
			return err
		}
	}
	return nil
}

// countOnce finds the frequent runs of as much of a share as fits.
func (c *counter) countOnce(s share, pass func() error) error {
	c.reset(s)
	err := pass()
	for _, gram := range c.slots {
		if gram.Count >= max(1, c.minCount) {
			c.found = append(c.found, gram)
		}
	}
	return err
}
