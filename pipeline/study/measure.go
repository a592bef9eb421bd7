package study

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"wordburst/internal/parallel"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/spread"
	"wordburst/pipeline/table"
	"wordburst/pipeline/track"
)

// Diagnostics returns the names of all further columns.
func Diagnostics() (names []string) {
	for _, m := range measures {
		for _, c := range m.columns {
			names = append(names, c.name)
		}
	}
	return names
}

func find(name string) (*measure, column) {
	for _, m := range measures {
		if i := slices.IndexFunc(m.columns, func(c column) bool { return c.name == name }); i >= 0 {
			return m, m.columns[i]
		}
	}
	return nil, column{}
}

// CheckColumns reports a name that no column has, or that comes twice.
func CheckColumns(names []string) error {
	known := append(fit.Table(nil).Names(), Diagnostics()...)
	for i, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("there is no column %q; choose from %s", name, strings.Join(known, ", "))
		} else if slices.Contains(names[:i], name) {
			return fmt.Errorf("the column %s is named twice", name)
		}
	}
	return nil
}

// Lacks returns the reason why the input cannot give a column, if it cannot.
func (s *Study) Lacks(name string) error {
	switch m, _ := find(name); {
	case m == nil:
		return nil
	case m == dispersion && s.Options.Parts == "threads":
		return s.lacks(posts)
	default:
		return s.lacks(m.needs)
	}
}

// Measure computes the named columns, less those that the input [Study.Lacks], and
// returns the measures of each row. It computes none twice.
func (s *Study) Measure(ctx context.Context, names ...string) ([]Measures, error) {
	due := s.due(names)
	if slices.ContainsFunc(due, func(m *measure) bool { return m.needs >= posts || m == dispersion }) {
		if err := s.Text().RequireRoom(len(due) > 1); err != nil {
			return nil, err
		}
	}
	if s.measures == nil {
		s.measures = make([]Measures, len(s.Rows))
	}
	shared := s.newLayout()
	visit := func(w *subject, i int, t track.Track) {
		w.Set(&s.Rows[i], s.Options.Fit)
		w.layout, w.track = shared, t
		for _, m := range due {
			m.compute(w, &s.measures[i])
		}
	}
	if slices.ContainsFunc(due, func(m *measure) bool { return m.needs > summary }) {
		if err := EachTrack(ctx, s, visit); err != nil {
			return nil, err
		}
	} else if len(due) > 0 {
		parallel.Each(len(s.Rows), func(w *subject, i int) { visit(w, i, track.Track{}) })
	}
	for _, m := range due {
		s.measured[m] = true
	}
	return s.measures, ctx.Err()
}

func (s *Study) due(names []string) (due []*measure) {
	for _, name := range names {
		if m, _ := find(name); m != nil && !s.measured[m] && !slices.Contains(due, m) && s.Lacks(name) == nil {
			due = append(due, m)
		}
	}
	return due
}

// A layout divides the text in each way once, when a measure first asks.
type layout struct {
	study            *Study
	parts            func() spread.Parts
	posts            func() *track.Partition
	threads, authors func() spread.Members
}

func (s *Study) newLayout() *layout {
	return &layout{
		study: s,
		parts: sync.OnceValue(func() spread.Parts {
			partition, _ := s.Options.Parts.of(s.Text())
			return spread.NewParts(partition)
		}),
		posts:   sync.OnceValue(func() *track.Partition { return s.Text().Posts() }),
		threads: sync.OnceValue(func() spread.Members { return spread.Threads(s.Text()) }),
		authors: sync.OnceValue(func() spread.Members { return spread.Authors(s.Text()) }),
	}
}

// Words returns the table of words: the usual columns, then the named ones that the
// input can give. If one of the usual columns is named, it has only word and the named ones.
func (s *Study) Words(ctx context.Context, names ...string) (table.Table, error) {
	words := fit.Table(s.Rows)
	if len(names) == 0 {
		return words, nil
	}
	exact := words.Select(names...) != nil
	measured, err := s.Measure(ctx, names...)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if m, c := find(name); m != nil && s.Lacks(name) == nil {
			words = append(words, c.of(measured))
		}
	}
	if exact && !slices.Contains(names, "word") {
		return words.Select(append([]string{"word"}, names...)...), nil
	} else if exact {
		return words.Select(names...), nil
	}
	return words, nil
}

func (c column) of(rows []Measures) table.Column {
	if _, whole := c.field(&Measures{}).(*int); whole {
		return table.Ints(c.name, rows, func(m *Measures) int64 { return int64(*c.field(m).(*int)) })
	}
	return table.Floats(c.name, rows, func(m *Measures) float64 { return *c.field(m).(*float64) })
}
