package recur

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"wordburst/pipeline/token"
)

// A placedUse is a word at a position, in a thread.
type placedUse struct {
	word     string
	position uint64
	thread   int
}

// isStop marks some uses, by their word and thread, which a split leaves as they are.
func (u placedUse) isStop() bool { return (len(u.word)+u.thread)%3 == 0 }

// byDefinition summarises uses the slow way, with big integers.
func byDefinition(uses []placedUse, length uint64, settings Settings) *Summary {
	byWord := map[string][]placedUse{}
	for _, u := range uses {
		byWord[u.word] = append(byWord[u.word], u)
	}
	s := &Summary{Settings: settings, Length: length, Distinct: len(byWord)}
	for _, text := range slices.Sorted(maps.Keys(byWord)) {
		own := byWord[text]
		w := Word{Text: text, Count: uint64(len(own)), First: own[0].position, Last: own[len(own)-1].position}
		bins, squares, products := map[int]uint64{}, new(big.Int), new(big.Int)
		for _, u := range own {
			if u.isStop() {
				w.Stops++
			}
		}
		for i, u := range own[1:] {
			if settings.Collation == IntraThread && u.thread != own[i].thread {
				continue
			}
			gap := u.position - own[i].position
			bin, _ := slices.BinarySearch(Edges, gap)
			bins[bin]++
			w.Sum += gap
			g := new(big.Int).SetUint64(gap)
			squares.Add(squares, new(big.Int).Mul(g, g))
			products.Add(products, g.Mul(g, new(big.Int).SetUint64(w.LastGap)))
			w.FirstGap, w.LastGap = cmp.Or(w.FirstGap, gap), gap
			w.BinProducts, w.LastBin = w.BinProducts+w.LastBin*uint64(bin+1), uint64(bin+1)
		}
		for _, bin := range slices.Sorted(maps.Keys(bins)) {
			w.Gaps = append(w.Gaps, Bin{bin, bins[bin]})
		}
		w.Squares, w.Products = fromBig(squares), fromBig(products)
		s.Words = append(s.Words, w)
	}
	return s
}

func fromBig(n *big.Int) Uint128 {
	hi, lo := new(big.Int).DivMod(n, new(big.Int).Lsh(big.NewInt(1), 64), new(big.Int))
	return Uint128{hi.Uint64(), lo.Uint64()}
}

func randomUses(random *rand.Rand, n int) (uses []placedUse) {
	zipf, thread := rand.NewZipf(random, 1.2, 1, 1+random.Uint64N(3000)), 0
	for i := range n {
		if random.IntN(300) == 0 {
			thread++
		}
		uses = append(uses, placedUse{fmt.Sprint("w", zipf.Uint64()), uint64(i + 1), thread})
	}
	return uses
}

func counted(uses []placedUse, settings Settings, workers int) *Summary {
	dictionary := token.NewDictionary()
	counter := NewCounter(settings, dictionary, workers)
	for i, u := range uses {
		if i > 0 && u.thread != uses[i-1].thread {
			counter.EndThread()
		}
		if i > 0 && u.position > uses[i-1].position+1 { // skip ahead, as if over other words
			counter.flush()
			counter.length += u.position - uses[i-1].position - 1
		}
		id := dictionary.ID([]byte(u.word))
		if u.isStop() {
			id |= token.Stop
		}
		counter.Add([]uint32{id})
	}
	return counter.Summary(1)
}

func checkEqual(t *testing.T, got, want *Summary) {
	t.Helper()
	for i := range min(len(got.Words), len(want.Words)) {
		if !reflect.DeepEqual(got.Words[i], want.Words[i]) {
			t.Fatalf("got %+v, want %+v", got.Words[i], want.Words[i])
		}
	}
	if got.Length != want.Length || got.Distinct != want.Distinct || len(got.Words) != len(want.Words) {
		t.Fatalf("%d words, %d distinct; want %d, %d", got.Length, got.Distinct, want.Length, want.Distinct)
	}
}

var bothModes = []Settings{{}, {Collation: IntraThread}}

func TestCounterMatchesTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 18 {
		uses, settings := randomUses(random, random.IntN(80_000)), bothModes[i%2]
		checkEqual(t, counted(uses, settings, []int{1, 4, 16}[i%3]), byDefinition(uses, uint64(len(uses)), settings))
	}
}

func TestAnySplitJoinsToTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 40 {
		uses, settings := randomUses(random, random.IntN([]int{12, 5000}[i/2%2])), bothModes[i%2]
		var split func(part []placedUse, depth int) *Summary
		split = func(part []placedUse, depth int) *Summary {
			if depth == 0 {
				return counted(part, settings, 1)
			}
			cut := random.IntN(len(part) + 1)
			for settings.Collation == IntraThread && cut > 0 && cut < len(part) && part[cut-1].thread == part[cut].thread {
				cut-- // threads do not span summaries
			}
			joined, err := Join(split(part[:cut], random.IntN(depth)), split(part[cut:], random.IntN(depth)))
			if err != nil {
				t.Fatal(err)
			}
			return joined
		}
		checkEqual(t, split(uses, 4), byDefinition(uses, uint64(len(uses)), settings))
	}
}

func TestNothingWraps(t *testing.T) {
	var uses []placedUse
	position := uint64(0)
	add := func(word string, step uint64) {
		position += step
		uses = append(uses, placedUse{word, position, 0})
	}
	for range 140_000 { // twice past a small counter, for a listed bin
		add("listed", 1)
	}
	for shift := range 61 { // gaps past 2³², squares past 2⁶⁴
		add("dense", 1<<shift+1)
	}
	for range 140_000 {
		add("dense", 1)
	}
	summary := counted(uses, Settings{}, 1)
	checkEqual(t, summary, byDefinition(uses, position, Settings{}))

	summary = counted(uses[:140_000], Settings{}, 1)
	for range 20 {
		summary, _ = Join(summary, summary)
	}
	if w := summary.Words[0]; w.Count != 140_000<<20 || w.Gaps[0].Count != w.Count-1 {
		t.Errorf("after doubling: %+v", w)
	}
}

func TestJoinRefusesWhatWouldBeWrong(t *testing.T) {
	for name, other := range map[string]*Summary{
		"other rules": {Settings: Settings{Rules: token.Rules{Numbers: true}}},
		"pruned":      {Length: 1, Distinct: 1},
		"too long":    {Length: math.MaxInt64},
	} {
		if _, err := Join(&Summary{Length: 1}, other); err == nil {
			t.Errorf("%s: joined", name)
		}
	}
}

func TestEdgesAndBins(t *testing.T) {
	if want := []uint64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 20, 22}; !slices.Equal(Edges[:len(want)], want) {
		t.Errorf("the edges start %v", Edges[:len(want)])
	}
	for i, edge := range Edges[:len(Edges)-1] {
		if BinOf(edge) != i || BinOf(edge+1) != i+1 || BinOf(Edges[i+1]-1) < i || BinOf(edge/2+Edges[i+1]/2+1) != i+1 {
			t.Errorf("gaps around edge %d fall in the wrong bins", edge)
		}
	}
}
