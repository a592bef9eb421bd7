package report

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"wordburst/internal/pipeline/burst"
)

// Bursts are the events of an archive or a stream, without the ids of their posts.
type Bursts struct {
	burst.Settings
	Words int64 `json:"words"`
	// Alerts and Total count all alerts and events, also those that are left out.
	Alerts int     `json:"alerts"`
	Total  int     `json:"total"`
	Events []Event `json:"events"` // the strongest first
}

// An Event is a row of the list.
type Event struct {
	// IDs stand for its alerts' events. There are several only in a group.
	IDs   []string `json:"ids"`
	Words []string `json:"words"`
	figures
	Detail *Detail `json:"detail,omitempty"` // a dashboard asks for it
}

type figures struct {
	Open        bool      `json:"open,omitempty"`
	Start       time.Time `json:"start,omitzero"`
	End         time.Time `json:"end,omitzero"`
	Ratio       float64   `json:"ratio"`
	Probability float64   `json:"probability"`
	Posts       int64     `json:"posts"`
	Authors     int64     `json:"authors"`
	Threads     int64     `json:"threads"`
}

func figuresOf(a burst.Alert) figures {
	return figures{a.State == burst.Open, a.Start, a.End, a.Ratio, a.Probability, a.Posts, a.Authors, a.Threads}
}

// A Detail is what a chosen event shows.
type Detail struct {
	Words    []burstWord     `json:"words"`
	Subjects []burst.Subject `json:"subjects,omitempty"`
	Note     string          `json:"note,omitempty"` // why subjects are missing
}

type burstWord struct {
	Word string `json:"word"`
	figures
	UsualRate float64      `json:"usual_rate"`
	Course    []burst.Step `json:"course,omitempty"`
}

// EventsOf groups a report's alerts, less those of some words.
func EventsOf(found *burst.Report, except map[string]bool) []burst.Event {
	return burst.Events(slices.DeleteFunc(found.Alerts(), func(a burst.Alert) bool { return except[a.Word] }))
}

// ListBursts gives a row to each of a report's events.
func ListBursts(found *burst.Report, events []burst.Event) *Bursts {
	b := &Bursts{Settings: found.Settings, Words: found.Words, Total: len(events), Events: []Event{}}
	for _, e := range events {
		b.Alerts, b.Events = b.Alerts+len(e), append(b.Events, Event{IDs: IDsOf(e), Words: e.Words(), figures: figuresOf(e.Total())})
	}
	return b
}

// IDsOf hashes the names of an event, which may hold a word that the page leaves out.
func IDsOf(e burst.Event) (ids []string) {
	for _, a := range e {
		ids = append(ids, fmt.Sprintf("%012x", xxhash.Sum64String(a.Event)>>16))
	}
	slices.SortFunc(ids, strings.Compare)
	return slices.Compact(ids)
}

// DetailOf has no subjects yet.
func DetailOf(e burst.Event) *Detail {
	const drawnWords = 3
	byWord, d := map[string]burst.Event{}, &Detail{}
	for _, a := range e {
		byWord[a.Word] = append(byWord[a.Word], a)
	}
	for i, word := range e.Words() {
		strongest := byWord[word][0]
		d.Words = append(d.Words, burstWord{Word: word, figures: figuresOf(byWord[word].Total()), UsualRate: strongest.UsualRate})
		if i < drawnWords {
			d.Words[i].Course = strongest.Course()
		}
	}
	return d
}

// burstsOf lists the strongest events that a page has room for, with their details.
func burstsOf(ctx context.Context, scope Scope) (*Bursts, error) {
	if scope.Bursts == nil {
		return nil, nil
	}
	events := EventsOf(scope.Bursts, scope.Selection.Except)
	b, room := ListBursts(scope.Bursts, events), mostAlerts/scope.Corpora
	for i, e := range events {
		if room == 0 {
			b.Events = b.Events[:i]
			break
		}
		e = e[:min(len(e), room)]
		b.Events[i].Words, b.Events[i].Detail, room = e.Words(), DetailOf(e), room-len(e)
		b.Events[i].Detail.Note = "To see its subjects and excerpts, make the report with --excerpts."
	}
	if scope.Quote == nil {
		return b, nil
	}
	subjects, err := scope.Quote.Subjects(ctx, events[:min(len(b.Events), mostQuoted/scope.Corpora)]...)
	for i, e := range b.Events {
		e.Detail.Note = "Only the stronger events have excerpts, to keep the page small."
		if i < len(subjects) {
			e.Detail.Subjects, e.Detail.Note = subjects[i], ""
		}
	}
	return b, err
}

func (b *Bursts) words() map[string]bool {
	words := map[string]bool{}
	if b != nil {
		for _, e := range b.Events {
			for _, word := range e.Words {
				words[word] = true
			}
		}
	}
	return words
}
