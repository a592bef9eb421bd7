package burst

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"wordburst/pipeline/table"
	"wordburst/source"
)

// The states of an alert.
const (
	Open   = "open"
	Closed = "closed"
)

// An Alert is one episode of one word. It must not be changed.
type Alert struct {
	// Key stays the same as the alert grows and closes.
	Key   string `json:"key"`
	Word  string `json:"word"`
	State string `json:"state"`
	// Start and End are the times of its first and last posts, or zero for undated ones.
	Start time.Time `json:"start,omitzero"`
	End   time.Time `json:"end,omitzero"`
	// Rate and UsualRate are in mentions per million words.
	Rate      float64 `json:"rate"`
	UsualRate float64 `json:"usual_rate"`
	Ratio     float64 `json:"ratio"`
	// Probability bounds the chance that a use of the word starts such a run by habit alone.
	Probability float64  `json:"probability"`
	Posts       int64    `json:"posts"`
	Authors     int64    `json:"authors"`
	Threads     int64    `json:"threads"`
	Examples    []string `json:"examples"`
	// Event is the key of the first alert of its event. It never changes.
	Event string `json:"event"`
	// Subjects are set only by [Quoter.Annotate], so no checkpoint holds any.
	Subjects []Subject `json:"subjects,omitempty"`

	Sample []Mention `json:"-"` // evenly from its posts
	Lane   int       `json:"-"` // in a group
}

func (e *episode) alert(state string) Alert {
	p := e.peak
	rate, usual := 1e6*float64(p.Posts)/float64(p.Span), 1e6/float64(e.UsualGap)
	return Alert{
		Key: e.alertKey(), Event: e.Event, Word: e.Word, State: state, Start: timeOf(e.Start), End: timeOf(p.End),
		Rate: table.Round(rate), UsualRate: table.Round(usual), Ratio: table.Round(rate / usual), Probability: table.Round(p.Score.probability()),
		Posts: p.Posts, Authors: p.Authors, Threads: p.Threads, Examples: append([]string{}, e.examples...),
		Sample: slices.DeleteFunc(append([]Mention(nil), e.mentions...), func(m Mention) bool { return m.Posts > p.Posts }),
	}
}

func (e *episode) alertKey() string { return fmt.Sprintf("%s@%016x", e.Word, e.Origin) }

// timeOf drops a time that JSON could not hold.
func timeOf(milliseconds int64) time.Time {
	t := time.UnixMilli(milliseconds).UTC()
	if milliseconds == source.NoTime || t.Year() < 0 || t.Year() > 9999 {
		return time.Time{}
	}
	return t
}

// Strongest returns the alerts with the least probable first.
func Strongest(alerts []Alert) []Alert {
	return slices.SortedStableFunc(slices.Values(alerts), func(a, b Alert) int { return cmp.Compare(a.Probability, b.Probability) })
}

// Table returns a row for each alert.
func Table(alerts []Alert) table.Table {
	return table.Table{
		table.Texts("word", alerts, func(a *Alert) string { return a.Word }),
		table.Texts("start", alerts, func(a *Alert) string { return format(a.Start, time.RFC3339) }),
		table.Texts("end", alerts, func(a *Alert) string { return format(a.End, time.RFC3339) }),
		table.Floats("rate", alerts, func(a *Alert) float64 { return a.Rate }),
		table.Floats("usual_rate", alerts, func(a *Alert) float64 { return a.UsualRate }),
		table.Floats("ratio", alerts, func(a *Alert) float64 { return a.Ratio }),
		table.Floats("probability", alerts, func(a *Alert) float64 { return a.Probability }),
		table.Ints("posts", alerts, func(a *Alert) int64 { return a.Posts }),
		table.Ints("authors", alerts, func(a *Alert) int64 { return a.Authors }),
		table.Ints("threads", alerts, func(a *Alert) int64 { return a.Threads }),
		table.Texts("state", alerts, func(a *Alert) string { return a.State }),
		table.Texts("key", alerts, func(a *Alert) string { return a.Key }),
		table.Texts("examples", alerts, func(a *Alert) string { return strings.Join(a.Examples, " ") }),
		table.Texts("event", alerts, func(a *Alert) string { return a.Event }),
	}
}

// Brief has a row for each event, and fits a terminal.
func Brief(events []Event) table.Table {
	const layout, mostWords = "2006-01-02 15:04", 3
	var alerts []Alert
	for _, e := range events {
		total, words := e.Total(), e.Words()
		total.Word = strings.Join(words[:min(len(words), mostWords)], " ")
		if len(words) > mostWords {
			total.Word += fmt.Sprintf(" +%d", len(words)-mostWords)
		}
		alerts = append(alerts, total)
	}
	return append(table.Table{
		table.Texts("words", alerts, func(a *Alert) string { return a.Word }),
		table.Texts("start", alerts, func(a *Alert) string { return format(a.Start, layout) }),
		table.Texts("end", alerts, func(a *Alert) string { return format(a.End, layout) }),
		table.Ints("× usual", alerts, func(a *Alert) int64 { return int64(a.Ratio + 0.5) }),
		table.Texts("chance", alerts, func(a *Alert) string { return fmt.Sprintf("%.0e", a.Probability) }),
	}, Table(alerts).Select("posts", "authors", "threads")...)
}

func format(t time.Time, layout string) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(layout)
}
