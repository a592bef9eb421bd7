package api

import (
	"context"
	"net/http"
	"sync"

	"wordburst/internal/live"
	"wordburst/internal/pipeline/lexicon"
	"wordburst/internal/sink/figure"
	"wordburst/internal/sink/report"
	"wordburst/pipeline/study"
)

// A dashboard describes each result once, however many pages are open.
type dashboard struct {
	Watcher

	mu        sync.Mutex
	described *live.Result
	corpus    report.Profile
}

func (d *dashboard) page(w http.ResponseWriter, r *http.Request) {
	if corpus, ok := d.describe(w, r); ok {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")                       // a page cannot say this of itself
		_ = (&report.Report{Live: true, Corpora: []report.Profile{corpus.WithCurves()}}).Write(w) // only a client that has gone can fail it
	}
}

func (d *dashboard) data(w http.ResponseWriter, r *http.Request) {
	if corpus, ok := d.describe(w, r); ok {
		writeUnlessHeld(w, r, report.NewData(corpus.WithCurves(r.URL.Query()["word"]...)))
	}
}

// describe answers the request itself if it fails.
func (d *dashboard) describe(w http.ResponseWriter, r *http.Request) (corpus report.Profile, ok bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if result := d.Latest(); result != d.described {
		corpus, err := d.corpusOf(r.Context(), result)
		if err != nil {
			writeError(w, http.StatusInternalServerError, err.Error())
			return corpus, false
		}
		d.described, d.corpus = result, corpus
	}
	return d.corpus, true
}

func (d *dashboard) corpusOf(ctx context.Context, r *live.Result) (report.Profile, error) {
	config := d.Config()
	corpus, err := report.Describe(ctx, figure.Subject{
		Study: study.OfRows(r.Summary, r.Rows, study.Options{Fit: config.Fit}),
		Name:  d.Status().Input, Lexicon: lexicon.English(), LexiconName: lexicon.EnglishName,
	}, r.Counts.Account(), report.Scope{Selection: config.Selection, Floor: config.Selection.MinCount, Corpora: 1, Live: true})
	corpus.Notes = append(corpus.Notes, "A live stream keeps no positions, so its words have no barcodes.")
	return corpus, err
}
