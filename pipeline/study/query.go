package study

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"wordburst/pipeline/shape"
	"wordburst/pipeline/spread"
	"wordburst/pipeline/table"
)

// A Query names one of a study's tables, as docs/measures.md lists them.
type Query struct {
	Table   string
	Columns []string // of the table "words"
	Window  uint64   // of the table "windows"
	Memory  int64    // unless zero, a table that would take more bytes is refused
}

// NeedsPositions reports whether the table takes a second pass over running text.
func (q Query) NeedsPositions() bool {
	switch q.Table {
	case "correlation", "windows", "growth", "collations":
		return true
	}
	return slices.ContainsFunc(q.Columns, func(name string) bool {
		m, _ := find(name)
		return m != nil && m.needs > summary
	})
}

// Table computes a table.
func (s *Study) Table(ctx context.Context, q Query) (table.Table, error) {
	if need := s.bytesFor(q); q.Memory > 0 && need > uint64(q.Memory) {
		return nil, Refusal(fmt.Sprintf("it needs about %s for %d words: choose fewer with --words or --min-count, or raise --memory",
			humanize.IBytes(need), len(s.Rows)))
	}
	switch q.Table {
	case "words":
		return s.Words(ctx, q.Columns...)
	case "figures":
		figures, err := s.Figures(ctx)
		return figures.Table(), err
	case "histogram":
		return HistogramTable(s.Histogram()), nil
	case "residuals":
		return bandColumns(shape.Bands(s.Rows, s.Options.Fit)), nil
	case "lengths":
		lengths, err := s.Lengths()
		return lengthColumns(lengths), err
	}
	return s.curveTable(ctx, q)
}

func (s *Study) curveTable(ctx context.Context, q Query) (table.Table, error) {
	switch q.Table {
	case "distribution":
		return tidy(s.Rows, s.Distributions(), distributionColumns), nil
	case "cutoff":
		return tidy(s.Rows, s.Cutoffs(), cutoffColumns), nil
	case "correlation":
		curves, err := s.Correlations(ctx)
		return tidy(s.Rows, curves, lagColumns), err
	case "windows":
		curves, err := s.Windows(ctx, q.Window)
		return tidy(s.Rows, curves, windowColumns), err
	case "growth":
		curves, err := s.Growth(ctx)
		return tidy(s.Rows, curves, stageColumns), err
	case "collations":
		curves, err := s.Collations(ctx)
		return tidy(s.Rows, curves, collationColumns), err
	}
	return nil, fmt.Errorf("there is no table %q", q.Table)
}

// bytesFor estimates the tables that are far larger than the summary. A point is
// held three times: in its curve, among all points, and in the columns.
func (s *Study) bytesFor(q Query) (bytes uint64) {
	for _, row := range s.Rows {
		switch {
		case q.Table == "distribution" && len(row.Gaps) > 0:
			bytes += 3 * 140 * uint64(row.Gaps[len(row.Gaps)-1].Index)
		case q.Table == "correlation":
			bytes += 3 * 24 * min(spread.MaxLag, row.Count)
		case q.Table == "windows": // bursts reach far above the mean
			bytes += 3 * 64 * min(row.Count, q.Window, 10*(q.Window/(s.Summary.Length/row.Count)+1))
		}
	}
	return bytes
}
