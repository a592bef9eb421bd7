package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"wordburst/internal/pipeline/burst"
	"wordburst/internal/pipeline/keyword"
	"wordburst/internal/sink/figure"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/study"
)

// These bound a page, whatever the size of its corpora, which share them.
const (
	mostRows   = 20_000
	mostCurves = 5_000
	mostRare   = 60_000
	mostAlerts = 3_000
	mostQuoted = 800 // events
)

const (
	mostPhrases = 12
	// A phrase is rarer than its words, so it needs only a fifth of their uses.
	phraseDiscount = 5
)

// A Scope says what a page may hold of a corpus.
type Scope struct {
	Selection fit.Selection
	// Floor is the number of uses from which the summary holds every word.
	Floor   uint64
	Corpora int
	// Live pages fetch the curves that they draw, so every row has some.
	Live   bool
	Bursts *burst.Report // nil without posts
	Quote  burst.Quoter  // nil for no subjects or excerpts
}

// choose finds the keywords, phrases and bursts. It returns the study of the words that are
// listed, and of those that are also drawn: the commonest, and all that the page points to.
func (c *Profile) choose(ctx context.Context, s figure.Subject, scope Scope) (listed, drawn *study.Study, err error) {
	keywords, err := s.Keywords(ctx)
	if err != nil {
		return nil, nil, err
	}
	phrases, err := phrasesOf(ctx, s.Study, scope)
	if err != nil {
		return nil, nil, err
	}
	c.Keywords, c.Phrases = textsOf(keywords), textsOf(phrases)
	c.Bursts, err = burstsOf(ctx, scope)
	wanted := c.Bursts.words()
	for _, word := range c.Keywords {
		wanted[word] = true
	}
	listed, drawn = commonest(s.Study, mostRows/scope.Corpora, wanted), commonest(s.Study, mostCurves/scope.Corpora, wanted)
	c.noteLeftOut("The table has", listed, s.Study)
	if scope.Live {
		drawn = listed
	} else {
		c.noteLeftOut("There are pictures of", drawn, s.Study)
	}
	listed.Rows, drawn.Rows = append(listed.Rows, phrases...), append(drawn.Rows, phrases...)
	return listed, drawn, err
}

func (c *Profile) noteLeftOut(what string, some, all *study.Study) {
	if len(some.Rows) < len(all.Rows) {
		c.Notes = append(c.Notes, fmt.Sprintf("%s %s of the %s words, to keep the page small: the commonest, the keywords and those that burst.",
			what, humanize.Comma(int64(len(some.Rows))), humanize.Comma(int64(len(all.Rows)))))
	}
}

// commonest returns the study of n rows, among them those of some words.
func commonest(s *study.Study, n int, also map[string]bool) *study.Study {
	some := s.Only()
	some.Rows = nil
	room := n
	for _, row := range s.Rows {
		if also[row.Text] {
			room--
		}
	}
	for _, row := range s.Rows {
		if !also[row.Text] {
			room--
		}
		if room >= 0 || also[row.Text] {
			some.Rows = append(some.Rows, row)
		}
	}
	return some
}

// phrasesOf gives none under a list of the words to keep, nor any with a word to leave out.
func phrasesOf(ctx context.Context, s *study.Study, scope Scope) ([]fit.Row, error) {
	if s.Text() == nil || scope.Selection.Only != nil {
		return nil, nil
	}
	chosen := scope.Selection
	chosen.MinCount = max(Floor, chosen.MinCount/phraseDiscount)
	best, err := keyword.Phrases(ctx, s, chosen, mostPhrases)
	if err != nil {
		return nil, err
	}
	names := map[string]bool{}
	var rows []fit.Row
	for _, k := range best {
		if !slices.ContainsFunc(s.Summary.Settings.Rules.Words([]byte(k.Text)), func(word string) bool { return chosen.Except[word] }) {
			names[k.Text], rows = true, append(rows, k.Row)
		}
	}
	_, err = s.Phrases(ctx, fit.Selection{Only: names}) // so that the text knows their positions
	return rows, err
}

func textsOf(rows []fit.Row) (texts []string) {
	for _, row := range rows {
		texts = append(texts, row.Text)
	}
	return texts
}
