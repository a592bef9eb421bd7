package burst_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/fit"
)

func TestRealForumsRaiseFewAlerts(t *testing.T) {
	for _, name := range []string{"comp.lang.cobol", "r-devel"} {
		f := realForum(t, name)
		ours, poisson := f.perMillion(len(f.alerts(defaults))), f.perMillion(f.poissonAlerts())
		t.Logf("%s: %.1f alerts per million words; a Poisson test raises %.1f", name, ours, poisson)
		if ours > 20 || ours > poisson/10 {
			t.Error("that is over 20, or over a tenth")
		}
	}
}

// A plant is a post to be put at a position of a forum's text.
type plant struct {
	at float64
	post
}

// planted adds to a forum 40 uses of each word at twenty times its rate, at random times and by
// ten authors at random. Each is a post of its own, amid ten words from the forum.
func (f *forum) planted(words []string, meanGaps []float64, random *rand.Rand) *forum {
	var plants []plant
	length, warmUp := float64(f.length()), float64(defaults.WarmUp)
	for i, word := range words {
		span := 40 * meanGaps[i] / 20
		start := warmUp + random.Float64()*(length-warmUp-span)
		for use := range 40 {
			about := collate.Post{ID: fmt.Sprint("planted-", word, "-", use), Author: collate.KeyOf(fmt.Append(nil, word, use%10))}
			plants = append(plants, plant{start + random.Float64()*span, post{about, slices.Insert(f.snippet(random), 5, f.ids(word)...)}})
		}
	}
	slices.SortFunc(plants, func(a, b plant) int { return cmp.Compare(a.at, b.at) })
	return f.with(plants)
}

func (f *forum) snippet(random *rand.Rand) []uint32 {
	for {
		if ids := f.posts[random.IntN(len(f.posts))].ids; len(ids) > 10 {
			return slices.Clone(ids[random.IntN(len(ids)-10):][:10])
		}
	}
}

func (f *forum) with(plants []plant) *forum {
	mixed, position := &forum{dictionary: f.dictionary}, 0
	for _, p := range f.posts {
		for ; len(plants) > 0 && plants[0].at <= float64(position); plants = plants[1:] {
			mixed.posts = append(mixed.posts, plants[0].post)
		}
		mixed.posts, position = append(mixed.posts, p), position+len(p.ids)
	}
	return mixed
}

// caught counts the words whose alerts that name a planted post are of one event, which has no other planted word.
func caught(alerts []burst.Alert, words []string) (n int) {
	events, plantedIn := map[string]map[string]bool{}, map[string]map[string]bool{} // by word, and by event
	for _, a := range alerts {
		if strings.Contains(strings.Join(a.Examples, " "), "planted-"+a.Word+"-") {
			events[a.Word], plantedIn[a.Event] = with(events[a.Word], a.Event), with(plantedIn[a.Event], a.Word)
		}
	}
	for _, word := range words {
		for event := range events[word] {
			if len(events[word]) == 1 && len(plantedIn[event]) == 1 {
				n++
			}
		}
	}
	return n
}

func with(set map[string]bool, item string) map[string]bool {
	if set == nil {
		set = map[string]bool{}
	}
	set[item] = true
	return set
}

func TestPlantedBurstsAreCaught(t *testing.T) {
	f := realForum(t, "comp.lang.cobol")
	even := slices.DeleteFunc(slices.Clone(f.rows), func(r fit.Row) bool { return !(r.Beta >= 0.6) })
	total := 0
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 40))
		var known, unseen []string
		var meanGaps []float64
		for _, i := range random.Perm(len(even))[:100] {
			known, unseen, meanGaps = append(known, even[i].Text), append(unseen, fmt.Sprint("unseen", i)), append(meanGaps, even[i].MeanGap)
		}
		alerts := f.planted(slices.Concat(known, unseen), slices.Concat(meanGaps, meanGaps), random).alerts(defaults)
		old, fresh := caught(alerts, known), caught(alerts, unseen)
		t.Logf("seed %d: caught %d of 100 known words and %d of 100 new ones", seed, old, fresh)
		if min(old, fresh) < 90 {
			t.Error("that is under nine in ten")
		}
		total += old + fresh
	}
	if total < 6*97 {
		t.Errorf("caught %d of 600, which is under 97 in 100", total)
	}
}

func BenchmarkDetector(b *testing.B) {
	f := realForum(b, "comp.lang.cobol")
	for b.Loop() {
		f.alerts(defaults)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*f.length()), "ns/word")
}
