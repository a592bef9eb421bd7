package run

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"wordburst/internal/pipeline/compare"
	"wordburst/pipeline"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
	"wordburst/pipeline/table"
	"wordburst/sink"
	"wordburst/sink/tabular"
	"wordburst/source/input"
)

// A comparison is the corpora so far, with the content of --stats.
type comparison struct {
	Version     string            `json:"version"`
	Settings    any               `json:"settings"`
	Inputs      []*stats          `json:"inputs"`
	Figures     []json.RawMessage `json:"figures"`
	Shared      int               `json:"shared"`
	Tested      int               `json:"tested"`
	Discoveries int               `json:"differ"`

	corpora []compare.Side
}

func (t *task) compare(ctx context.Context) error {
	if err := t.checkComparison(ctx); err != nil {
		return err
	}
	all := &comparison{Version: t.runner.Version, Settings: t.shownSettings()}
	if err := t.readSides(ctx, all); err != nil {
		return err
	}
	pairs := t.pairUp(all.corpora)
	if len(pairs) == 0 {
		return fmt.Errorf("--by %s gives fewer than two slices with rows, so nothing to compare", t.By)
	}
	differences := compare.Differences(pairs)
	t.conclude(all, differences)
	rows := compare.DifferenceTable(differences, t.FDR)
	byPair := compare.PairTable(pairs, differences, t.FDR)
	switch t.Table {
	case "pairs":
		rows = byPair
	case "figures":
		rows = compare.FigureTable(all.corpora)
	case "histogram":
		rows = compare.HistogramTable(all.corpora)
	}
	return t.deliver(ctx, sink.Result{Table: rows}, all, func(page *tabular.Page) { t.drawComparison(page, all, rows, byPair) })
}

// pairUp sets each period against the one before, and other corpora against the first.
func (t *task) pairUp(corpora []compare.Side) []compare.Pair {
	if periodUnits[t.By] == "" {
		return compare.AgainstFirst(corpora)
	}
	if last := len(corpora) - 1; last >= 0 && corpora[last].Name == "undated" {
		t.notef("The undated posts have no neighbour in time, so they are not compared.")
		corpora = corpora[:last]
	}
	return compare.Neighbours(corpora)
}

func (t *task) checkComparison(ctx context.Context) error {
	switch {
	case len(t.Inputs) < 2 && t.By == "":
		return pipeline.Usagef("compare needs two corpora or more, or one with --by")
	case t.out.StoresSummary():
		return pipeline.Usagef("a .wbs file holds one corpus: write it with analyze")
	}
	return cmp.Or(t.checkFDR(), input.CheckNames(t.Inputs), t.checkFiles(ctx))
}

func (t *task) readSides(ctx context.Context, all *comparison) error {
	addStats := func(name string, c *corpus, summary *recur.Summary) {
		stats := t.statsOf(c, summary.Length, summary.Distinct)
		stats.Corpus, stats.Settings = name, summary.Settings
		all.Inputs = append(all.Inputs, stats)
	}
	if t.By == "" {
		return t.withEach(ctx, t.choice(), func(name string, c *corpus, s *study.Study) error {
			addStats(name, c, s.Summary)
			return t.addSide(ctx, all, name, s)
		})
	}
	return t.withCorpus(ctx, t.Inputs, purpose{replays: true}, func(c *corpus) error {
		whole, err := t.eachSlice(ctx, c, func(name string, s *study.Study) error { return t.addSide(ctx, all, name, s) })
		if err == nil {
			addStats("", c, whole)
		}
		return err
	})
}

func (t *task) addSide(ctx context.Context, all *comparison, name string, s *study.Study) error {
	side, err := compare.Of(ctx, name, s)
	all.corpora = append(all.corpora, side)
	all.Figures = append(all.Figures, tabular.AppendJSON(nil, side.Figures.Table().Labelled("corpus", name), 0))
	return err
}

func (t *task) conclude(all *comparison, differences []compare.Difference) {
	all.Shared, all.Tested, all.Discoveries = len(differences), compare.Tested(differences), compare.Discoveries(differences, t.FDR)
	if all.Shared == 0 {
		t.notef("No word is fitted in both of any two corpora that are compared. Try a lower --min-count.")
	} else if all.Tested > 0 {
		t.notef("β differs in %d of %s (%.1f%%), at a false discovery rate of %v.",
			all.Discoveries, plural(all.Tested, "shared word"), 100*float64(all.Discoveries)/float64(all.Tested), t.FDR)
	}
}

func (t *task) drawComparison(page *tabular.Page, all *comparison, rows, byPair table.Table) {
	const pairsTitle = "Each pair, over the words fitted in both"
	switch t.Table {
	case "pairs":
		page.Show(pairsTitle, rows)
	case "figures":
		page.Show("The corpora in figures (o1 to o7 are octiles)", tabular.Sideways(rows))
	case "histogram":
		page.Show("Words by β", rows)
	default:
		title := "Differences from the " + string(t.By) + " before"
		if periodUnits[t.By] == "" { // periods differ so much in size that their own medians mislead
			title = "Differences from " + all.corpora[0].Name
			page.Show("The corpora (o1 and o7 are octiles)", compare.FigureTable(all.corpora).Select(mainFigures("corpus")...))
		}
		page.Show(pairsTitle, byPair)
		columns := []string{"word", "beta_a", "beta_b", "difference", "difference_lo", "difference_hi", "q", "differs", "fit"}
		if len(all.corpora) > 2 {
			columns = append(columns, "corpus_b")
		}
		page.ShowHead(title+" (a), the surest first", rows.Select(columns...), pageRows)
	}
}
