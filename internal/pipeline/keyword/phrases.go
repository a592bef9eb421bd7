package keyword

import (
	"cmp"
	"context"
	"math"
	"slices"

	"wordburst/internal/parallel"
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
	var candidates []candidate
	for _, gram := range grams {
		text, score := spell(gram.Key, parts, s.Summary.Settings.Rules), scorePhrase(gram, nested[gram.Key], parts, s.Summary.Length)
		if score > 0 && chosen.Has(&recur.Word{Text: text, Count: uint64(gram.Count)}) {
			candidates = append(candidates, candidate{text, score})
		}
	}
	return best(ctx, s, candidates, top)
}

// A part is a word that may be in a phrase.
type part struct {
	*recur.Word
	clumping float64
}

// partsOf numbers the commonest words from 1.
func partsOf(s *recur.Summary) []part {
	parts := make([]part, 1+len(s.Words))
	parallel.Each(len(s.Words), func(_ *struct{}, i int) {
		parts[1+i] = part{&s.Words[i], clumping(&s.Words[i], s.Length)}
	})
	if len(s.Words) > ngram.MaxWords {
		slices.SortStableFunc(parts[1:], func(a, b part) int { return cmp.Compare(b.Count, a.Count) })
	}
	return parts[:min(len(parts), 1+ngram.MaxWords)]
}

func rolesOf(parts []part, text *track.Text) []ngram.Role {
	roles := make([]ngram.Role, text.Dictionary.Words().Len())
	for number := 1; number < len(parts); number++ {
		id, _ := text.Dictionary.Lookup(parts[number].Text) // the summary is the text's own
		roles[id] = ngram.Role(number)
		if parts[number].clumping > K("MIN", 0) && !isFunctionWord(parts[number].Text) {
			roles[id] |= ngram.Opens | ngram.Closes
		}
	}
	return roles
}

// nestedUses returns, for a run of two, the uses of the commonest run of three that it is in.
func nestedUses(grams []ngram.Gram) map[ngram.Key]uint32 {
	nested := map[ngram.Key]uint32{}
	for _, gram := range grams {
		if first, middle, last := gram.Words(); middle != 0 {
			for _, pair := range []ngram.Key{ngram.KeyOf(first, 0, middle), ngram.KeyOf(middle, 0, last)} {
				nested[pair] = max(nested[pair], gram.Count)
			}
		}
	}
	return nested
}

func scorePhrase(gram ngram.Gram, nested uint32, parts []part, length uint64) float64 {
	i, m, j := gram.Words()
	first, last, count := parts[i], parts[j], float64(gram.Count)
	association := math.Log(count * float64(length) / float64(first.Count) / float64(last.Count))
	if association <= 0 || K("SAME", 0) > 0 && i == j {
		return 0
	}
	s := math.Pow(count-K("NEST", 1)*float64(nested), K("C", 1)) * math.Pow(min(first.clumping, last.clumping), K("PD", 1)) * math.Pow(association, K("AS", 2)) *
		math.Pow(ending(uint64(gram.Stops), uint64(gram.Count)), K("PE", 0.25)) * math.Pow(letters(first.Text)*letters(last.Text), K("PL", 0)) * math.Pow(min(letters(first.Text), letters(last.Text)), K("PM", 0)) * math.Pow(ending(last.Stops, last.Count), K("LE", 0))
	if m != 0 {
		s *= K("TRI", 1)
	}
	return s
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
