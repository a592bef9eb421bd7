// Package report writes one self-contained page about one or more corpora. [Describe]
// gives the data that its script shows; a [Report] adds the figures and renders it.
package report

import (
	"context"
	"errors"
	"fmt"

	"wordburst/internal/sink/figure"
	"wordburst/pipeline"
	"wordburst/pipeline/study"
)

// A Report is the corpora added so far. Their texts may be closed.
type Report struct {
	Version  string
	Settings any // printed as JSON, in the keys of --config
	Corpora  []Profile
	Sections []Section
	// Live makes it a dashboard, which asks the server that it came from for news.
	Live bool
}

// A Section is a figure, with a line for each corpus that cannot give it.
type Section struct {
	figure.Figure
	LeftOut []string
}

// New returns an empty report. compared is set if it will hold several corpora.
func New(version string, compared bool) *Report {
	r := &Report{Version: version}
	for _, kind := range figure.Kinds {
		if kind.Caption != "" {
			r.Sections = append(r.Sections, Section{Kind: kind, Compared: compared})
		}
	}
	return r
}

// Add adds a corpus, with a line about each of the files that were skipped.
func (r *Report) Add(ctx context.Context, s figure.Subject, account *pipeline.Account, scope Scope, skipped ...string) error {
	corpus, err := Describe(ctx, s, account, scope)
	if why := s.Lacks("arf"); why != nil {
		corpus.Notes = append(corpus.Notes, fmt.Sprintf("Left out barcodes: %v.", why))
	}
	corpus.Notes = append(corpus.Notes, skipped...)
	r.Corpora = append(r.Corpora, corpus)
	for i := 0; i < len(r.Sections) && err == nil; i++ {
		err = r.Sections[i].add(ctx, s)
	}
	return err
}

// mostShuffled is the length of text past which its other orders would take longer than all else.
const mostShuffled = 50_000_000

const errTooLong study.Refusal = `so long a text is slow to shuffle; "wordburst plot collations" draws it`

func (s *Section) add(ctx context.Context, subject figure.Subject) error {
	var err error = errTooLong
	if s.Name != "collations" || subject.Summary.Length <= mostShuffled {
		err = s.Add(ctx, subject)
	}
	if why, refused := errors.AsType[study.Refusal](err); refused {
		s.LeftOut = append(s.LeftOut, fmt.Sprintf("%s: left out for %s, since %v.", s.Title, subject.Name, why))
		return nil
	}
	return err
}
