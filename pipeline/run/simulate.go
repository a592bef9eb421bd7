package run

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"wordburst/internal/objects"
	"wordburst/internal/pipeline/simulate"
	"wordburst/pipeline"
	"wordburst/sink"
	"wordburst/sink/output"
	"wordburst/sink/tabular"
)

func (t *task) simulate(ctx context.Context) error {
	model, err := t.model(ctx)
	if err != nil {
		return err
	}
	stats := map[string]any{"version": t.runner.Version, "settings": t.shownSettings(), "words": model.Length, "simulated": len(model.Words), "filler": model.Filler()}
	switch {
	case t.out.StoresSummary():
		return pipeline.Usagef("simulate writes text or positions; pipe it into analyze for a summary")
	case t.Positions || t.out.NamesTable():
		return t.writePositions(ctx, model, stats)
	}
	return t.writeText(ctx, model, stats)
}

func (t *task) model(ctx context.Context) (model simulate.Model, err error) {
	switch described := len(t.Beta)+len(t.MeanTau)+len(t.Names) > 0; {
	case len(t.Inputs) > 1:
		return model, pipeline.Usagef("simulate takes one table")
	case len(t.Inputs) > 0 && described:
		return model, pipeline.Usagef("a table gives the words, their β and mean τ: leave out either it or those flags")
	case len(t.Inputs) > 0:
		model, err = t.readSurrogate(ctx, t.Inputs[0])
		if err != nil {
			return model, fmt.Errorf("%s: %w", t.Inputs[0], err)
		}
	case len(t.Beta) == 0:
		return model, pipeline.Usagef("give --beta, or a table that analyze wrote")
	default:
		model.Words, err = simulate.Describe(t.Names, t.Beta, t.MeanTau)
		if err != nil {
			return model, pipeline.AsUsage(err)
		}
	}
	model.Seed, model.Length = t.Seed, cmp.Or(model.Length, model.UsualLength())
	if t.Length != nil {
		model.Length = *t.Length
	}
	if err := model.Validate(); err != nil {
		return model, pipeline.AsUsage(err)
	}
	return model, nil
}

func (t *task) readSurrogate(ctx context.Context, path string) (simulate.Model, error) {
	var file io.ReadCloser = os.Stdin
	if path != "-" {
		var err error
		file, err = objects.OpenFile(ctx, path)
		if err != nil {
			return simulate.Model{}, err
		}
		defer file.Close()
	}
	surrogate, err := simulate.ReadSurrogate(file)
	if err == nil && surrogate.Unfitted > 0 {
		t.notef("Gave β = 1 to %s with no β from %v to %v.", plural(surrogate.Unfitted, "word"), simulate.MinBeta, simulate.MaxBeta)
	}
	return surrogate.Model, err
}

func (t *task) writePositions(ctx context.Context, model simulate.Model, stats any) error {
	if err := t.out.Check(ctx, t.Inputs); err != nil {
		return err
	}
	rows, err := model.Positions()
	if err != nil {
		return pipeline.AsUsage(err)
	}
	return t.deliver(ctx, sink.Result{Table: rows}, stats, func(page *tabular.Page) { page.ShowHead("Positions", rows, pageRows) })
}

func (t *task) writeText(ctx context.Context, model simulate.Model, stats any) error {
	if err := output.CheckPaths(t.Inputs, append(slices.Clone(t.Outputs), t.Stats)...); err != nil {
		return err
	} else if len(t.Outputs) == 0 && t.out.PrintsReadably() {
		return t.deliver(ctx, sink.Result{}, stats, func(page *tabular.Page) { drawModel(page, model) })
	}
	return t.writeAll(ctx, stats, func(_ string, w io.Writer) error { return model.WriteText(ctx, w) })
}

func drawModel(page *tabular.Page, model simulate.Model) {
	page.Show("Simulated words, each along its first 30 mean gaps", model.Preview(pageRows))
	page.Sayf("For the text of %s, add -o FILE.txt or pipe the output.", plural(model.Length, "word"))
}
