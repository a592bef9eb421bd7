// Package classes relates β to a word's semantic class and frequency, as the
// paper's figure 2 and its sign tests do.
package classes

import (
	"slices"
	"strings"

	"wordburst/internal/pipeline/lexicon"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/octile"
)

// An Analysis covers the fitted words that a lexicon labels.
type Analysis struct {
	Words              []Word // by count, as the rows came
	Unlisted, Unfitted int    // the rows left out
	Poor               int    // of Words

	Classes [lexicon.Operator]Group // class 1 first
	// ByFrequency are groups of the classes' sizes, the rarest words first (figure 2e).
	ByFrequency [lexicon.Operator]Group
	Variance    Variance
	Tests       []SignTest
}

// A Word is a labelled row, with the running octiles of β at its frequency (figure 2d).
type Word struct {
	fit.Row
	lexicon.Entry
	Overall, InClass octile.Octiles
}

// A Group is the words of a class, or as many of one range of frequency.
type Group struct {
	Class       int
	Words, Poor int
	Beta, R2    octile.Octiles
}

// Analyse takes rows in their usual order, by count.
func Analyse(rows []fit.Row, labels lexicon.Lexicon) *Analysis {
	a := &Analysis{}
	a.label(rows, labels)
	all := a.where(func(*Word) bool { return true })
	for i, running := range octile.Running(all, betaOf) {
		all[i].Overall = running
	}
	rest := all
	for i := range a.Classes {
		members := a.where(func(w *Word) bool { return w.Class == i+1 })
		for j, running := range octile.Running(members, betaOf) {
			members[j].InClass = running
		}
		cut := len(rest) - len(members)
		a.Classes[i], a.ByFrequency[i], rest = group(i+1, members), group(i+1, rest[cut:]), rest[:cut]
		a.Poor += a.Classes[i].Poor
	}
	a.Variance = explain(a.Words)
	a.Tests = []SignTest{signTest("verb_noun", a.verbsAndNouns()), signTest("adverb_adjective", a.adverbsAndAdjectives())}
	return a
}

func (a *Analysis) label(rows []fit.Row, labels lexicon.Lexicon) {
	for _, row := range rows {
		switch entry, listed := labels[strings.ToLower(row.Text)]; {
		case !listed:
			a.Unlisted++
		case row.Quality() == fit.None:
			a.Unfitted++
		default:
			a.Words = append(a.Words, Word{Row: row, Entry: entry})
		}
	}
}

func (a *Analysis) where(keep func(*Word) bool) (words []*Word) {
	for i := range a.Words {
		if keep(&a.Words[i]) {
			words = append(words, &a.Words[i])
		}
	}
	return words
}

func betaOf(w **Word) float64 { return (*w).Beta }

func group(class int, words []*Word) Group {
	poor := slices.DeleteFunc(slices.Clone(words), func(w *Word) bool { return w.Quality() == fit.Good })
	return Group{class, len(words), len(poor), octile.Of(words, betaOf), octile.Of(words, func(w **Word) float64 { return (*w).R2 })}
}
