package ngram

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"wordburst/pipeline/track"
)

func TestEveryBudgetCountsTheSameRuns(t *testing.T) {
	const length, distinct, minCount = 100_000, 60, 3
	random, roles := rand.New(rand.NewPCG(1, 1)), make([]Role, distinct)
	for id := range roles {
		roles[id] = Role(id+1) | Ends
	}
	ids, want := make([]uint32, length), map[Key]uint32{}
	for i := range ids {
		ids[i] = random.Uint32N(distinct)
		if i >= 1 {
			want[KeyOf(ids[i-1]+1, 0, ids[i]+1)]++
		}
		if i >= 2 {
			want[KeyOf(ids[i-2]+1, ids[i-1]+1, ids[i]+1)]++
		}
	}
	maps.DeleteFunc(want, func(_ Key, count uint32) bool { return count < minCount })

	for memory, wantReplays := range map[int64]int32{1 << 30: 2, 4 << 20: 8, 1: 4} {
		var replays atomic.Int32
		text := &track.Text{Memory: memory, Passages: slices.All([]track.Passage{{End: length}})}
		text.Marked = func(_ context.Context, visit func([]uint32)) error {
			replays.Add(1)
			visit(slices.Clone(ids))
			return nil
		}
		grams, err := Count(t.Context(), text, roles, minCount)
		got := map[Key]uint32{}
		for _, gram := range grams {
			got[gram.Key] += gram.Count
		}
		if err != nil || !maps.Equal(got, want) || replays.Load() != wantReplays {
			t.Errorf("with %d bytes: %d runs in %d replays, want %d in %d; error %v", memory, len(got), replays.Load(), len(want), wantReplays, err)
		}
	}
}
