package burst

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"wordburst/internal/pipeline/explain"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/table"
	"wordburst/pipeline/track"
)

// How much is read of an event, and how much of that is shown.
const (
	quotedAlerts, quotedPosts   = 4, 24
	maxSubjects, maxSubjectSize = 5, 200
	maxExcerpts                 = 6
)

// A Subject is a thread's, with some of what was said there. Posts with none share an empty one.
type Subject struct {
	Subject string `json:"subject"`
	// Share is its part of the posts that were read again.
	Share    float64   `json:"share"`
	Excerpts []Excerpt `json:"excerpts"`
}

// An Excerpt is a use amid its text.
type Excerpt struct {
	Time  time.Time `json:"time,omitzero"`
	Left  string    `json:"left"`
	Use   string    `json:"use"`
	Right string    `json:"right"`
}

// A Quoter reads posts again. It returns the lines that it found, even with an error.
type Quoter func(context.Context, []track.Citation) (map[track.Citation]track.Line, error)

// Subjects returns those of each event, the commonest first, by one reading.
func (quote Quoter) Subjects(ctx context.Context, events ...Event) ([][]Subject, error) {
	cited, subjects := make([][]track.Citation, len(events)), make([][]Subject, len(events))
	for i, e := range events {
		cited[i] = e.citations()
	}
	lines, err := quote(ctx, slices.Concat(cited...))
	for i := range events {
		subjects[i] = subjectsOf(cited[i], lines)
	}
	return subjects, err
}

// Annotate gives each alert its subjects.
func (quote Quoter) Annotate(ctx context.Context, alerts []Alert) error {
	alone := make([]Event, len(alerts))
	for i := range alerts {
		alone[i] = alerts[i : i+1]
	}
	subjects, err := quote.Subjects(ctx, alone...)
	for i := range alerts {
		alerts[i].Subjects = subjects[i]
	}
	return err
}

func (e Event) citations() (cited []track.Citation) {
	for _, a := range e[:min(len(e), quotedAlerts)] {
		for _, m := range a.Sample {
			if m.Part != "" && !slices.ContainsFunc(cited, func(c track.Citation) bool { return c.Place == m.Place && c.Content == m.Content }) {
				cited = append(cited, track.Citation{Place: m.Place, Content: m.Content, Time: m.Time, Word: a.Word})
			}
		}
	}
	slices.SortStableFunc(cited, func(a, b track.Citation) int { return cmp.Compare(a.Time, b.Time) })
	return evenly(cited, quotedPosts)
}

func subjectsOf(cited []track.Citation, lines map[track.Citation]track.Line) (subjects []Subject) {
	index, read := map[collate.Key]int{}, 0
	for _, c := range cited {
		line, found := lines[c]
		if !found {
			continue
		}
		key := collate.SubjectKey([]byte(line.Subject))
		if _, known := index[key]; !known {
			index[key], subjects = len(subjects), append(subjects, Subject{Subject: fmt.Sprintf("%.*s", maxSubjectSize, explain.OneLine(line.Subject))})
		}
		s := &subjects[index[key]]
		s.Excerpts, read = append(s.Excerpts, Excerpt{timeOf(line.Time), line.Left, explain.OneLine(line.Use), line.Right}), read+1
	}
	slices.SortStableFunc(subjects, func(a, b Subject) int { return len(b.Excerpts) - len(a.Excerpts) })
	subjects = subjects[:min(len(subjects), maxSubjects)]
	for i := range subjects {
		s := &subjects[i]
		s.Share = table.Round(float64(len(s.Excerpts)) / float64(read))
		s.Excerpts = evenly(s.Excerpts, max(1, maxExcerpts*len(s.Excerpts)/read))
	}
	return subjects
}

// evenly takes at most n items, from the first on.
func evenly[T any](items []T, n int) []T {
	taken := make([]T, min(n, len(items)))
	for i := range taken {
		taken[i] = items[i*len(items)/len(taken)]
	}
	return taken
}

// ExcerptColumns follow a [Table] of annotated alerts.
func ExcerptColumns(alerts []Alert) table.Table {
	return table.Table{
		table.Texts("subjects", alerts, func(a *Alert) string {
			var names []string
			for _, s := range a.Subjects {
				if s.Subject != "" {
					names = append(names, s.Subject)
				}
			}
			return strings.Join(names, "; ")
		}),
		table.Texts("excerpt", alerts, func(a *Alert) string {
			if len(a.Subjects) == 0 {
				return ""
			}
			first := a.Subjects[0].Excerpts[0]
			return first.Left + first.Use + first.Right
		}),
	}
}
