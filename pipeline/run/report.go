package run

import (
	"cmp"
	"context"
	"io"

	"wordburst/internal/pipeline/burst"
	"wordburst/internal/sink/figure"
	"wordburst/internal/sink/report"
	"wordburst/pipeline"
	"wordburst/sink/output"
	"wordburst/source"
)

func (t *task) report(ctx context.Context) error {
	bursts, err := t.burstSettings()
	if err := cmp.Or(t.checkPages(), t.checkSubjects(), err); err != nil {
		return err
	}
	page, words := report.New(t.runner.Version, t.Compare), t.choice()
	words.alsoCounted = report.Floor
	err = t.eachSubject(ctx, words, func(s figure.Subject, c *corpus) error {
		t.begin(Recounting)
		return t.addToReport(ctx, page, s, c, bursts)
	})
	if err != nil {
		return err
	}
	page.Settings = t.shownSettings()
	return t.writeAll(ctx, nil, func(_ string, w io.Writer) error { return page.Write(w) })
}

func (t *task) addToReport(ctx context.Context, page *report.Report, s figure.Subject, c *corpus, settings burst.Settings) error {
	selection, err := t.choice().selection(c.settings.Rules())
	if err != nil {
		return err
	}
	scope := report.Scope{Selection: selection, Floor: min(report.Floor, t.MinCount), Corpora: 1}
	if t.Compare {
		scope.Corpora = len(t.Inputs)
	}
	if c.isArchive() {
		scope.Bursts, err = t.burstsOfAll(ctx, c, settings)
	}
	if t.Excerpts {
		scope.Quote = t.quoter(c)
	}
	if err != nil {
		return err
	}
	return page.Add(ctx, s, c.account, scope, describeSome(c.input.Skipped(), describeSkipped)...)
}

// burstsOfAll finds what the command bursts does, which by default keeps the posts that no one answered.
func (t *task) burstsOfAll(ctx context.Context, c *corpus, settings burst.Settings) (found *burst.Report, err error) {
	if t.MinPosts > 0 || c.account.Dropped[source.ShortThread] == 0 {
		return findBursts(ctx, c.Corpus, settings)
	}
	options := c.Options()
	options.MinPosts, options.NoSummary = 1, true
	err = t.withSourceAgain(ctx, c, func(src source.Source) error {
		all, err := pipeline.Open(ctx, src, options)
		if err != nil {
			return err
		}
		defer all.Close()
		found, err = findBursts(ctx, all, settings)
		return err
	})
	return found, err
}

func (t *task) checkPages() error {
	if len(t.out.Names) == 0 || len(t.Outputs) == 0 && t.runner.Terminal {
		return pipeline.Usagef("name the page to write, as in -o report.html")
	}
	for _, path := range t.Outputs {
		if ending := output.Ending(path); path != "-" && ending != "html" && ending != "htm" {
			return pipeline.Usagef("a report is a web page: end the name of %s in .html", path)
		}
	}
	return nil
}
