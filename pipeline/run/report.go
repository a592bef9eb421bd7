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
)

func (t *task) report(ctx context.Context) error {
	bursts, err := t.burstSettings()
	if err := cmp.Or(t.checkPages(), t.checkSubjects(), err); err != nil {
		return err
	}
	page := report.New(t.runner.Version, t.Compare)
	err = t.eachSubject(ctx, t.choice(), func(s figure.Subject, c *corpus) error {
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
	found, err := c.burstsBeside(ctx, settings, func(ctx context.Context) error {
		return page.Add(ctx, s, c.account, describeSome(c.input.Skipped(), describeSkipped)...)
	})
	if err != nil || found == nil {
		return err
	}
	selection, err := t.choice().selection(c.settings.Rules())
	page.AddBursts(found, selection.Except)
	return err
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
