package keyword

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"wordburst/internal/parallel"
	"wordburst/internal/pipeline/lexicon"
	"wordburst/internal/pipeline/ngram"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
	"wordburst/pipeline/token"
	"wordburst/pipeline/track"
)

// Phrases returns the best few of the chosen phrases of two or three words, the best first.
// The study must have its text, and its summary every word used chosen.MinCount times.
func Phrases(ctx context.Context, s *study.Study, chosen fit.Selection, top int) ([]Keyword, error) {
	parts := partsOf(s.Summary)
	grams, err := ngram.Count(ctx, s.Text(), rolesOf(parts, s.Text()), uint32(min(chosen.MinCount, math.MaxUint32)))
	if err != nil {
		return nil, err
	}
	nested := nestedUses(grams)
	candidates := make([]candidate, len(grams))
	parallel.Each(len(grams), func(_ *struct{}, i int) {
		candidates[i] = candidate{scorePhrase(grams[i], nested[i], parts, s.Summary), i}
	})
	return best(ctx, s, queueOf(candidates), func(i int) string {
		if name := spell(grams[i].Key, parts, s.Summary.Settings.Rules); chosen.Has(&recur.Word{Text: name, Count: uint64(grams[i].Count)}) {
			return name
		}
		return ""
	}, top)
}

// A part is a word that may be in a phrase.
type part struct {
	*recur.Word
	clumping, letters float64
}

// partsOf numbers the commonest words from 1.
func partsOf(s *recur.Summary) []part {
	parts := make([]part, 1+len(s.Words))
	parallel.Each(len(s.Words), func(_ *struct{}, i int) {
		parts[1+i] = part{&s.Words[i], clumping(&s.Words[i], s.Length), letters(s.Words[i].Text)}
	})
	if len(s.Words) > ngram.MaxWords {
		slices.SortStableFunc(parts[1:], func(a, b part) int { return cmp.Compare(b.Count, a.Count) })
	}
	return parts[:min(len(parts), 1+ngram.MaxWords)]
}

func rolesOf(parts []part, text *track.Text) []ngram.Role {
	roles := make([]ngram.Role, text.Dictionary.Words().Len())
	for number := 1; number < len(parts); number++ {
		word := parts[number].Text
		id, _ := text.Dictionary.Lookup(word) // the summary is the text's own
		switch {
		case lexicon.English()[strings.ToLower(word)].POS == lexicon.Conjunction: // it joins two terms
		case strings.TrimFunc(word, unicode.IsPunct) == "": // as a text that was tokenised elsewhere has
		case isFunctionWord(word) || parts[number].clumping <= 0:
			roles[id] = ngram.Role(number)
		default:
			roles[id] = ngram.Role(number) | ngram.Ends
		}
	}
	return roles
}

// nestedUses returns, for each run of two, the uses of the commonest run of three that it is in.
func nestedUses(grams []ngram.Gram) []uint32 {
	pairs, nested := make(map[ngram.Key]int32, len(grams)/2), make([]uint32, len(grams))
	for i, gram := range grams {
		if _, middle, _ := gram.Words(); middle == 0 {
			pairs[gram.Key] = int32(i)
		}
	}
	for _, gram := range grams {
		first, middle, last := gram.Words()
		if middle == 0 {
			continue
		}
		for _, key := range [...]ngram.Key{ngram.KeyOf(first, 0, middle), ngram.KeyOf(middle, 0, last)} {
			if i, counted := pairs[key]; counted {
				nested[i] = max(nested[i], gram.Count)
			}
		}
	}
	return nested
}

// scorePhrase is like [scoreWord], with the first word's burstiness and length standing for the phrase's.
// It grows with how much more often the two ends meet than chance would have them.
func scorePhrase(gram ngram.Gram, nested uint32, parts []part, s *recur.Summary) float64 {
	i, _, j := gram.Words()
	first, last := &parts[i], &parts[j]
	association := math.Log(float64(gram.Count) * float64(s.Length) / float64(first.Count) / float64(last.Count))
	return float64(gram.Count-nested) * first.clumping * association * math.Sqrt(first.letters*ending(uint64(gram.Stops), uint64(gram.Count), s))
}

func spell(key ngram.Key, parts []part, rules token.Rules) string {
	first, middle, last := key.Words()
	phrase := make(token.Phrase, 0, 3)
	for _, number := range [...]uint32{first, middle, last} {
		if number != 0 {
			phrase = append(phrase, token.Term{Word: parts[number].Text})
		}
	}
	return rules.Spell(phrase)
}
