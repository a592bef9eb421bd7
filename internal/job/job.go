// Package job analyses a changing corpus again and again, and parses only what
// is new. Its result is always that of a run from nothing.
//
// Each input is parsed in chunks, which are stored in packs. A manifest says
// which chunks make up each input, at which version. All of that is a cache: it
// is rebuilt from the inputs when it is damaged, or was made under other rules.
package job

import (
	"context"
	"errors"
	"fmt"
	"time"

	"wordburst/pipeline"
	"wordburst/source"
	"wordburst/source/files"
)

// A Job says what to read, and what to make of it.
type Job struct {
	State   string // a folder of its own
	Options pipeline.Options

	// ParseSettings must change with whatever changes the listing or parsing of an
	// input, and Settings with anything else that changes the outputs.
	ParseSettings, Settings string
	// Outputs are the files that Analyse writes. Without any, it is never skipped.
	Outputs []string

	// List finds the inputs, with the help of the last listing's memo. It is called
	// under the state's lock, and again if an input changes while it is read.
	List func(context.Context, files.Memo) (Listing, error)
	// Analyse writes the outputs, and must close the corpus. That is nil if the
	// inputs are summaries, which need no parsing.
	Analyse func(context.Context, *pipeline.Corpus) (*pipeline.Account, error)
}

// Run brings a job's outputs up to date. Unless the state cannot be locked, it
// returns a report of the run, and stores it.
func Run(ctx context.Context, job Job) (*Report, error) {
	lock, err := lockState(job.State)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	report := newReport(job.Outputs)
	err = (&run{Job: job, report: report}).untilSteady(ctx)
	report.finish(err)
	if stored := report.store(context.WithoutCancel(ctx), job.State); err == nil {
		err = stored
	}
	return report, err
}

type run struct {
	Job
	report *Report
	cache  *cache
}

func (r *run) untilSteady(ctx context.Context) (err error) {
	const attempts = 3
	for range attempts {
		err = r.attempt(ctx)
		if !errors.Is(err, source.ErrChanged) {
			return err
		}
		r.report.note("Started again: %v.", err)
	}
	return fmt.Errorf("%w: run the job when its inputs are at rest", err)
}

func (r *run) attempt(ctx context.Context) (err error) {
	r.cache, err = openCache(ctx, &r.Job, r.report)
	if err != nil {
		return err
	}
	listing, err := r.List(ctx, r.cache.Memo)
	if err != nil {
		return err
	}
	inputs, err := r.cache.examine(ctx, listing)
	if err != nil {
		return err
	}
	r.report.describe(inputs)
	r.report.lap("examine")
	if key := resultKey(r.Settings, listing, inputs); !r.cache.Result.holds(ctx, key, r.Outputs) {
		err = r.analyse(ctx, key, listing.Kind, inputs)
	} else {
		r.report.Status, r.report.Counts = UpToDate, r.cache.Result.Counts
	}
	if err != nil {
		return err
	}
	return r.cache.commit(ctx)
}

func (r *run) analyse(ctx context.Context, key uint64, kind files.Kind, inputs []*tracked) (err error) {
	var corpus *pipeline.Corpus
	var words int64
	if kind != files.Summary {
		corpus, words, err = r.cache.corpus(ctx, inputs, kind == files.Posts)
		if err != nil {
			return err
		}
	}
	account, err := r.Analyse(ctx, corpus)
	if err != nil {
		return err
	}
	r.report.lap("analyse")
	r.report.Status, r.report.Counts = Analysed, counts(words, account)
	r.cache.Result, r.cache.dirty = newResult(ctx, key, r.Outputs, r.report.Counts), true
	sweepOutputs(r.Outputs, 24*time.Hour)
	return nil
}
