package run

import (
	"context"
	"fmt"
	"os"

	"wordburst/internal/pipeline/classes"
	"wordburst/internal/pipeline/lexicon"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

func (t *task) classes(ctx context.Context) error {
	if err := t.checkFiles(ctx, t.Lexicon); err != nil {
		return err
	}
	labels, name, err := readLexicon(t.Lexicon)
	if err != nil {
		return err
	}
	return t.withCorpus(ctx, t.Inputs, purpose{}, func(c *corpus) error { return t.classify(ctx, c, labels, name) })
}

func (t *task) classify(ctx context.Context, c *corpus, labels lexicon.Lexicon, name string) error {
	s, err := t.study(ctx, c, t.choice())
	if err != nil {
		return err
	}

	a := classes.Analyse(s.Rows, labels)
	if len(a.Words) == 0 {
		return fmt.Errorf("no fitted word is in the lexicon (%s): give more text, a lower --min-count, or your own --lexicon", name)
	}
	if t.Lexicon == "" && t.Words == "" {
		if err := requireEnglish(s.Rows, labels); err != nil {
			return err
		}
	}
	t.notef("The lexicon (%s) labels %s; %d of them fit poorly. Left out: %d not listed, %d with no fit.",
		name, plural(len(a.Words), "word"), a.Poor, a.Unlisted, a.Unfitted)
	rows := t.classTable(a)
	rows, figures := append(rows, rows.Labelled("lexicon", name)[0]), a.FigureTable().Labelled("lexicon", name)
	return t.deliverTable(ctx, c, s.Summary, rows, figures, func(page *tabular.Page) { t.drawClasses(page, a, name) })
}

// readLexicon returns the labels in a file, or else the built-in ones, and what to call them.
func readLexicon(path string) (labels lexicon.Lexicon, name string, err error) {
	if path == "" {
		return lexicon.English(), lexicon.EnglishName, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, "", err
	}
	defer file.Close()
	labels, err = lexicon.Read(file, path)
	return labels, path, err
}

func (t *task) classTable(a *classes.Analysis) table.Table {
	return map[string]func() table.Table{
		"classes": a.ClassTable, "words": a.WordTable, "pairs": a.PairTable, "figures": a.FigureTable,
	}[t.Table]()
}

func (t *task) drawClasses(page *tabular.Page, a *classes.Analysis, name string) {
	switch t.Table {
	case "classes":
		page.Show("β by semantic class (lexicon: "+name+"; o1 and o7 are octiles)",
			a.ClassTable().Select("class", "name", "words", "poor", "beta_o1", "beta_median", "beta_o7", "r2_median"))
		page.Show("Share of the variance of β (class and frequency: averaged over both orderings)", table.Table{
			table.Figure("class", a.Variance.Class), table.Figure("log frequency", a.Variance.Frequency), table.Figure("both", a.Variance.Both),
		})
		page.Show("Sign tests: is the word of the higher class less bursty? (p is one-sided)", table.Table{
			table.Texts("test", a.Tests, func(s *classes.SignTest) string { return s.Name }),
			table.Ints("pairs", a.Tests, func(s *classes.SignTest) int64 { return int64(len(s.Pairs)) }),
			table.Ints("yes", a.Tests, func(s *classes.SignTest) int64 { return int64(s.AsExpected) }),
			table.Floats("p", a.Tests, func(s *classes.SignTest) float64 { return s.P }),
		})
	case "figures":
		page.Show("Figures (lexicon: "+name+")", tabular.Sideways(a.FigureTable()))
	default:
		page.ShowHead("The table "+t.Table+" (lexicon: "+name+")", t.classTable(a), pageRows)
	}
}

// requireEnglish looks at the commonest words alone, since any lexicon lacks most words of a large corpus.
func requireEnglish(rows []fit.Row, labels lexicon.Lexicon) error {
	const least, most = 10, 200
	rows = rows[:min(len(rows), most)]
	if unlisted := classes.Analyse(rows, labels).Unlisted; len(rows) >= least && 2*unlisted > len(rows) {
		return fmt.Errorf("the built-in lexicon is English, and lacks %d of the %d commonest words: give one for this language with --lexicon", unlisted, len(rows))
	}
	return nil
}
