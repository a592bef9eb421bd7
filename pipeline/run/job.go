package run

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"wordburst/internal/job"
	"wordburst/internal/objects"
	"wordburst/internal/topics"
	"wordburst/pipeline"
	"wordburst/sink/output"
	"wordburst/source/files"
	"wordburst/source/input"
)

func (t *task) runJob(ctx context.Context) error {
	if len(t.Inputs) == 0 {
		return pipeline.Usagef("%s names no input: add a line such as inputs: [archive/*.mbox]", t.Job)
	} else if t.Job == "" && t.State == "" {
		return pipeline.Usagef("a job needs its path, or a folder for its state")
	}
	t.State = cmp.Or(t.State, strings.TrimSuffix(t.Job, filepath.Ext(t.Job))+".state")
	isOwn, err := job.Own(slices.Concat(t.Outputs, []string{t.Stats, t.State, t.Export, t.Words, t.ExcludeWords, t.Lemmas}, t.Configs)...)
	if err != nil {
		return err
	}
	options, err := t.Options()
	if err != nil {
		return err
	}
	options.Lemmas = t.lemmas
	t.dateOutputs(time.Now())

	var opened []*corpus // a run that starts again lists again
	defer func() {
		for _, c := range opened {
			c.close()
		}
	}()
	report, err := job.Run(ctx, job.Job{
		State: t.State, Options: options, Outputs: t.jobOutputs(), Settings: t.jobSettings(),
		ParseSettings: hashJSON(options.Posts.Exports) + options.Posts.Label + hashJSON(t.Values(pipeline.StageFiles, pipeline.StageDecode, pipeline.StageLossy, pipeline.StageText, pipeline.StageSelect, pipeline.StageClean, pipeline.StageWords)),
		List: func(ctx context.Context, memo files.Memo) (job.Listing, error) {
			in, err := t.listInputs(ctx, memo, isOwn)
			if err != nil {
				return job.Listing{}, err
			}
			c := t.corpusOf(in)
			c.stopProgress() // the job knows which inputs it reads
			opened = append(opened, c)
			listing, err := job.Files(in.Sets...)
			if listing.Kind == files.Posts {
				t.begin(ReadingPosts)
			}
			return listing, err
		},
		Analyse: func(ctx context.Context, text *pipeline.Corpus) (*pipeline.Account, error) {
			c := opened[len(opened)-1]
			if text != nil {
				c.Corpus, c.account = text, text.Account
			}
			err := t.analyzeCorpus(ctx, c)
			return c.account, err
		},
	})
	t.noteRun(report)
	return err
}

func (t *task) dateOutputs(now time.Time) {
	t.out.Names = slices.Clone(t.out.Names)
	for i, name := range t.out.Names {
		t.out.Names[i] = job.Dated(name, now)
	}
	t.Outputs, t.Stats = t.out.Names, job.Dated(t.Stats, now)
}

// jobOutputs returns all that the job writes, or nothing if some of it must be
// printed or returned, and so cannot be left standing.
func (t *task) jobOutputs() []string {
	if len(t.Outputs) == 0 || t.out.Prints() || t.Stats == "-" {
		return nil
	}
	return slices.DeleteFunc(append(slices.Clone(t.Outputs), t.Stats), func(path string) bool { return path == "" })
}

// jobSettings stands for all that decides the outputs, with the content of the files that settings name.
func (t *task) jobSettings() string {
	return hashJSON([]any{t.runner.Version, t.values(pipeline.StageResources), job.Fingerprint(t.Words), job.Fingerprint(t.ExcludeWords), job.Fingerprint(t.Export), t.lemmas.Checksum()})
}

func hashJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil { // such as a NaN
		text = fmt.Appendf(nil, "%#v", value)
	}
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

// listInputs makes the outputs' folders first, and fails before the work if it can.
func (t *task) listInputs(ctx context.Context, memo files.Memo, isOwn func(string) bool) (in *input.Input, err error) {
	_, paths := topics.Split(append(slices.Clone(t.Outputs), t.Stats))
	for _, path := range paths {
		if !objects.IsAddress(path) {
			err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777))
		}
	}
	if err := cmp.Or(err, t.checkMeasures(), t.checkFiles(ctx), job.CheckMounted(t.Inputs)); err != nil {
		return nil, err
	} else if err := output.CheckObjects(ctx, t.Inputs, paths); err != nil {
		return nil, err
	}
	in, err = input.List(ctx, t.Inputs, t.Settings, input.Listing{
		Memo: memo, Ignore: isOwn, Mirrors: filepath.Join(t.State, "topics"),
		Fetched: func(topic string, records int64) {
			t.notef("Fetched %s from %s.", plural(records, "new record"), topic)
		},
	})
	if err == nil && len(in.Sets[0].Files) == 0 {
		t.noteSkipped(in.Skipped())
	}
	return in, err
}

func (t *task) noteRun(report *job.Report) {
	if report == nil {
		return
	}
	t.noteAll(describeSome(report.Notes, func(note string) string { return note }))
	var parsed, bytes int64
	for _, in := range report.Inputs {
		if in.ParsedFrom != nil {
			parsed, bytes = parsed+1, bytes+in.ParsedBytes
		}
	}
	switch report.Status {
	case job.UpToDate:
		t.notef("Nothing has changed, so the outputs stand.")
	case job.Analysed:
		t.notef("Parsed %s, in %d of %s.", humanize.Bytes(uint64(bytes)), parsed, plural(len(report.Inputs), "input"))
	case job.Failed:
	}
}
