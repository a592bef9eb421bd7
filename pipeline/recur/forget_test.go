package recur

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"wordburst/pipeline/token"
)

func TestForgettingAndRenumberingMatchTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 20 {
		uses, settings := randomUses(random, 8000), bothModes[i%2]
		dictionary := token.NewDictionary()
		counter := NewCounter(settings, dictionary, 1)
		var remembered []placedUse
		for j, u := range uses {
			if j > 0 && u.thread != uses[j-1].thread {
				counter.EndThread()
			}
			id := dictionary.ID([]byte(u.word))
			if u.isStop() {
				id |= token.Stop
			}
			counter.Add([]uint32{id})
			remembered = append(remembered, u)
			switch random.IntN(1500) {
			case 0:
				dictionary = token.NewDictionaryFor(0)
				counter = counter.Renumbered(dictionary, func(uint32) {})
			case 1:
				words := byDefinition(remembered, 0, settings).Words
				slices.SortFunc(words, func(a, b Word) int { return cmp.Or(cmp.Compare(a.Count, b.Count), cmp.Compare(a.Last, b.Last)) })
				gone := map[string]bool{}
				for _, w := range words[:1+random.IntN(len(words))] {
					gone[w.Text] = true
				}
				remembered = slices.DeleteFunc(remembered, func(u placedUse) bool { return gone[u.word] })
				counter.ForgetRarest(len(gone), func(uint32, uint64) {})
			}
		}
		checkEqual(t, counter.Summary(1), byDefinition(remembered, uint64(len(uses)), settings))
	}
}

func TestAddUseMatchesTheDefinition(t *testing.T) {
	for _, settings := range bothModes {
		uses := randomUses(rand.New(rand.NewPCG(4, 4)), 20_000)
		want := byDefinition(uses, uint64(len(uses)), settings)
		got, byText := *want, map[string]*Word{}
		got.Words = make([]Word, len(want.Words))
		for i, w := range want.Words {
			got.Words[i].Text, byText[w.Text] = w.Text, &got.Words[i]
		}
		var barrier uint64
		for i, u := range uses {
			if i > 0 && settings.Collation == IntraThread && u.thread != uses[i-1].thread {
				barrier = u.position - 1
			}
			byText[u.word].AddUse(u.position, barrier, u.isStop())
		}
		checkEqual(t, &got, want)
	}
}
