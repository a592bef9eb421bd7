package track

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// randomText returns a text, its words and each one's positions.
func randomText(replays *atomic.Int32) (*Text, []*recur.Word, [][]uint64) {
	const length, distinct = 20_000, 40
	text := &Text{Dictionary: token.NewDictionary(), Passages: slices.All([]Passage{{End: length}}), Size: Size{Words: length}}
	words, positions := make([]*recur.Word, distinct), make([][]uint64, distinct)
	for i := range words {
		words[i] = &recur.Word{Text: fmt.Sprint("w", i)}
	}
	random := rand.New(rand.NewPCG(1, 2))
	var ids []uint32
	for position := range uint64(length) {
		i := min(random.IntN(distinct), random.IntN(distinct))
		words[i].Count++
		positions[i], ids = append(positions[i], position+1), append(ids, text.Dictionary.ID([]byte(words[i].Text)))
	}
	text.Replay = func(_ context.Context, visit func([]uint32)) error {
		replays.Add(1)
		for part := range slices.Chunk(ids, 3001) {
			visit(part)
		}
		return nil
	}
	return text, words, positions
}

func TestEveryBudgetGathersTheSamePositions(t *testing.T) {
	for memory, rounds := range map[int64]int32{1 << 30: 2, 1_000_000: 6, 100_000: 1} {
		var replays atomic.Int32
		text, words, want := randomText(&replays)
		text.Memory = memory
		got := make([][]uint64, len(words))
		err := Each(t.Context(), text, words, func(_ *struct{}, i int, t Track) { got[i] = slices.Clone(t.Positions) })
		if err != nil || !slices.EqualFunc(got, want, slices.Equal) || replays.Load() != rounds {
			t.Errorf("with %d bytes: wrong positions, or %d rounds for %d; error %v", memory, replays.Load(), rounds, err)
		}
	}
}

func TestAWordBeyondTheBudgetIsRefused(t *testing.T) {
	text, words, _ := randomText(new(atomic.Int32))
	text.Memory = 1000
	if err := Each(t.Context(), text, words, func(*struct{}, int, Track) {}); err == nil || !strings.Contains(err.Error(), "--memory") {
		t.Errorf("got %v", err)
	}
}

func TestPartsAreFoundBeyond32Bits(t *testing.T) {
	const far = 1 << 40
	text := &Text{
		Passages: slices.All([]Passage{{End: 3, File: "a"}, {End: 3, File: "empty"}, {End: far, File: "b"}, {End: far + 2, File: "a"}}),
		Size:     Size{Words: far + 2},
	}
	files := text.Files()
	if got, want := maps.Collect(files.Sizes()), (map[int32]uint64{0: 5, 1: far - 3}); !maps.Equal(got, want) {
		t.Errorf("sizes %v, want %v", got, want)
	}
	if got, want := new(Tally).Count(files, []uint64{3, 4, far, far + 1, far + 2}), []Share{{0, 3}, {1, 2}}; !slices.Equal(got, want) {
		t.Errorf("shares %v, want %v", got, want)
	}
}
