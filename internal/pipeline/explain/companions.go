package explain

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"wordburst/pipeline/study"
)

// LeastUses is how often a companion is used, so the summary must have all words used that often.
const LeastUses = 3

// nearby is how many words on each side of a use come with it.
const nearby = 10

// addCompanions gives each stretch the words that are near its uses far more often than elsewhere.
func addCompanions(ctx context.Context, s *study.Study, own []string, stretches []Stretch) error {
	text := s.Text()
	tallies := make([]neighbourhood, len(stretches))
	for i := range tallies {
		tallies[i] = neighbourhood{due: stretches[i].Positions, uses: make([]uint32, text.Dictionary.Words().Len())}
	}
	var window []uint32 // running text comes in arbitrary pieces, so some of the last is kept
	var passed uint64
	err := text.Replay(ctx, func(ids []uint32) {
		kept := min(len(window), nearby)
		if text.HasPosts() {
			kept = 0
		}
		window = append(append(window[:0], window[len(window)-kept:]...), ids...)
		for i := range tallies {
			tallies[i].add(window, passed-uint64(kept), uint64(len(own)), text.HasPosts())
		}
		passed += uint64(len(ids))
	})
	for i := range stretches {
		stretches[i].Companions = tallies[i].best(s, own)
	}
	return err
}

// A neighbourhood counts the words near some uses, each once.
type neighbourhood struct {
	due          []uint64
	taken, reach uint64 // the last position counted, and the last that is near a use so far
	uses         []uint32
	words        float64
}

// add takes the words after a position. No use reaches beyond a whole passage.
func (n *neighbourhood) add(ids []uint32, before, length uint64, whole bool) {
	end := before + uint64(len(ids))
	for {
		for ; n.taken < min(n.reach, end); n.taken++ {
			n.uses[ids[n.taken-before]]++
			n.words++
		}
		if len(n.due) == 0 || n.due[0] > end {
			break
		}
		n.taken = max(n.taken, before, n.due[0]-1-min(n.due[0]-1, nearby))
		n.reach, n.due = n.due[0]+length-1+nearby, n.due[1:]
	}
	if whole {
		n.reach = min(n.reach, end)
	}
}

// best ranks by Poisson's log likelihood ratio, among the words that are thrice as common here.
func (n *neighbourhood) best(s *study.Study, own []string) (words []string) {
	const most, leastRatio = 8, 3
	dictionary, scores := s.Text().Dictionary.Words(), map[string]float64{}
	for id, uses := range n.uses {
		if uses < LeastUses || len(dictionary.At(uint32(id))) == 0 { // the empty word stands for rarer ones
			continue
		}
		word := string(dictionary.At(uint32(id)))
		seen, expected := float64(uses), n.words*float64(s.Summary.Find(word).Count)/float64(s.Summary.Length)
		if seen >= leastRatio*expected && !slices.Contains(own, word) {
			words, scores[word] = append(words, word), seen*math.Log(seen/expected)-seen+expected
		}
	}
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), strings.Compare(a, b)) })
	return words[:min(most, len(words))]
}
