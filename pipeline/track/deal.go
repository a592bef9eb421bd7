package track

import (
	"context"

	"wordburst/internal/spill"
)

// mostReplays is the most rounds that each read the text. For more, it is cheaper to write the positions down.
const mostReplays = 8

// A dealt position has its word's index in the round above it.
const positionBits = 40

// deal puts the positions of each round's words into a bucket, by one replay.
func deal(ctx context.Context, text *Text, rounds []round, budget *spill.Budget) (*spill.Buckets, error) {
	type place struct{ round, index uint32 }
	p, places := newPicker(text), []place{{}} // by slot
	for i, r := range rounds {
		for index, w := range r.words {
			if err := p.want(text, w, len(places)); err != nil {
				return nil, err
			}
			places = append(places, place{uint32(i), uint32(index)})
		}
	}
	buckets := budget.NewBuckets(len(rounds), budget.Memory/32)
	defer buckets.Flush()
	return buckets, p.replay(ctx, text, func(uses []use, first uint64) {
		for _, u := range uses {
			to := places[u.slot]
			buckets.Add(int(to.round), uint64(to.index)<<positionBits|(first+uint64(u.offset)))
		}
	})
}

// fillFrom is [round.fill] from the round's bucket.
func (r round) fillFrom(buckets *spill.Buckets, bucket int, buffer, next []uint64) {
	for block := range buckets.Blocks(bucket) {
		for _, dealt := range block {
			buffer[next[dealt>>positionBits]] = dealt & (1<<positionBits - 1)
			next[dealt>>positionBits]++
		}
	}
}
