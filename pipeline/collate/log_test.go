package collate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"wordburst/internal/spill"
	"wordburst/pipeline/recur"
	"wordburst/source"
)

// tangle returns posts whose few ids, times and contents make copies, loops, reused ids and ties common.
func tangle(random *rand.Rand) []Post {
	n := 1 + random.IntN([]int{8, 60, 2500}[random.IntN(3)])
	ids, times, contents := 1+random.IntN(2*n), 1+random.IntN(1+random.IntN(n)), 1+random.IntN(4)
	var odds [9]float64
	for i := range odds {
		odds[i] = []float64{0, 0, 0.1, 0.5, 1}[random.IntN(5)]
	}
	has := func(i int) bool { return random.Float64() < odds[i] }
	id := func() string { return fmt.Sprint(random.IntN(ids) - random.IntN(2)) }
	origins := []*Origin{{"a", ""}, {"a", "group"}, {"b", "group"}, {"c", ""}}[:1+random.IntN(4)]
	posts := make([]Post, n)
	for i := range posts {
		p := &posts[i]
		*p = Post{
			Origin: origins[i*len(origins)/n], Start: int64(i), Offset: int64(i / 2 * 2), Words: uint32(random.IntN(2)), Content: Key(random.IntN(contents)) << 32,
			Time: int64(random.IntN(times)) * SubjectWindow.Milliseconds() / 3, Author: Key(random.IntN(3)), LeftOut: LeftOut{uint32(random.IntN(2)), 1, 2},
			Stamped: has(0), Mail: has(1), Ranked: has(2), Counted: has(2), Unthreaded: has(3),
		}
		if p.Ranked {
			p.Tie = uint32(random.IntN(3))
		}
		if !has(4) {
			p.ID = id()
		}
		if has(5) {
			p.Time = source.NoTime
		}
		for !has(6) && random.IntN(2) == 0 {
			p.Parents = append(p.Parents, KeyOf([]byte(id())))
		}
		if has(7) {
			p.ThreadID = KeyOf([]byte(id()))
		}
		if !has(8) {
			p.Subject = Key(random.IntN(ids))
		}
	}
	if random.IntN(4) == 0 {
		slices.SortStableFunc(posts, func(a, b Post) int { return int(min(1, max(-1, a.Time/2-b.Time/2))) })
	}
	return posts
}

func show(p *Post) string {
	plain := *p
	plain.Origin = nil
	return fmt.Sprint(*p.Origin, plain)
}

func TestALogThreadsAsMemoryDoes(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 0))
		posts, budget := tangle(random), &spill.Budget{Memory: 1 << (12 + random.IntN(12))}
		log, batches := NewPostLog(budget), slices.Collect(slices.Chunk(posts, 1+random.IntN(len(posts))))
		for i := range batches {
			place := (i + int(seed%2)) % len(batches)
			log.Add(place, batches[place])
		}
		var listed []*Post
		for i := range posts {
			listed = append(listed, &posts[i])
		}
		if got, want := log.FindClash(), FindClash(listed); (got == nil) != (want == nil) ||
			got != nil && show(got.First)+show(got.Second) != show(want.First)+show(want.Second) {
			t.Fatalf("seed %d: the clash is %v, want %v", seed, got, want)
		}

		settings, dropped, wantDropped := recur.Settings{MinPosts: 1 + random.IntN(4)}, map[source.Reason]int64{}, map[source.Reason]int64{}
		var got, want []string
		short := log.Thread(settings, dropped, func(p *Post) { got = append(got, show(p)) })
		threads, wantShort := Thread(listed, settings, wantDropped)
		for _, p := range threads.Order(Arrival, 0) {
			want = append(want, show(p))
		}
		if !slices.Equal(got, want) || short != wantShort || !maps.Equal(dropped, wantDropped) || budget.Err() != nil || spill.DiskUsed() != 0 {
			t.Fatalf("seed %d: %d posts, %v dropped; want %d, %v (%v, %d bytes on disk)", seed, len(got), dropped, len(want), wantDropped, budget.Err(), spill.DiskUsed())
		}
	}
}

func TestTheCodecKnowsEveryField(t *testing.T) {
	if n := reflect.TypeFor[Post]().NumField(); n != 20 {
		t.Errorf("a post has %d fields: give the codec, and tangle, the new ones", n)
	}
}
