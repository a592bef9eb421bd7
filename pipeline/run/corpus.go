package run

import (
	"context"
	"maps"
	"runtime"

	"wordburst/internal/progress"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
	"wordburst/sink/output"
	"wordburst/source/input"
)

// A corpus is an open input: a text, or stored summaries.
type corpus struct {
	*pipeline.Corpus // nil for summaries, which have no positions
	input            *input.Input
	names            []string
	recording        *pipeline.Recording // of the input, if the purpose records
	account          *pipeline.Account
	// settings are those of the run, which summaries set to their own.
	settings     *pipeline.Settings
	stopProgress func()
}

// A purpose is what a command will do with the words. The zero value summarises them once.
type purpose struct{ replays, onlyPrints, records bool }

// withCorpus reads an archive, or gets running text or summaries ready to be read.
// It closes the input once use returns.
func (t *task) withCorpus(ctx context.Context, names []string, p purpose, use func(*corpus) error) error {
	options, err := t.Options()
	if err != nil {
		return err
	}
	options.Replayable, options.NoSummary, options.Lemmas = p.replays || t.namesPhrase(), p.onlyPrints, t.lemmas
	c, err := t.open(ctx, names)
	if err != nil {
		return err
	}
	defer c.close()
	c.names = names
	if src := c.input.Source; src != nil {
		t.begin(map[bool]Phase{false: ReadingText, true: ReadingPosts}[src.HasPosts()])
		if p.records || t.rereadsPosts(src, names) {
			c.recording = pipeline.Record(src)
			defer c.recording.Close()
			src = c.recording
		}
		text, err := pipeline.Open(ctx, src, options)
		if err != nil {
			return err
		}
		c.Corpus, c.account = text, text.Account
	}
	return use(c)
}

// open finds the inputs, and reads none yet.
func (t *task) open(ctx context.Context, names []string) (*corpus, error) {
	in, err := input.Open(ctx, names, t.Settings)
	if err != nil {
		return nil, err
	}
	for _, set := range in.Sets {
		if err := output.CheckFound(set.Files, append([]string{t.Stats}, t.Outputs...)); err != nil {
			in.Close()
			return nil, err
		}
	}
	return t.corpusOf(in), nil
}

func (t *task) corpusOf(in *input.Input) *corpus {
	c := &corpus{input: in, settings: &t.Settings, stopProgress: func() {}}
	if t.runner.Progress != nil {
		c.stopProgress = t.runner.Progress(func() Status {
			done, total := in.Progress()
			return Status{Stage: "reading", Unit: progress.Bytes, Done: done, Total: total}
		})
	}
	return c
}

func (c *corpus) isArchive() bool { return c.Corpus != nil && c.HasPosts() }

func (c *corpus) close() {
	c.stopProgress()
	if c.Corpus != nil {
		c.Close()
	}
	c.input.Close()
}

// summarise counts at least the words used minCount times, and fails if there are no words at all.
func (t *task) summarise(ctx context.Context, c *corpus, minCount uint64) (*recur.Summary, error) {
	return t.summariseWanted(ctx, c, pipeline.Wanted{MinCount: minCount})
}

func (t *task) summariseWanted(ctx context.Context, c *corpus, wanted pipeline.Wanted) (*recur.Summary, error) {
	summary, err := c.count(ctx, wanted)
	c.stopProgress()
	if err != nil {
		return nil, err
	}
	if c.Corpus != nil {
		if err := t.checkWords(c, summary.Length); err != nil {
			return nil, err
		} else if t.out.StoresSummary() {
			c.account.Sample = collate.SampleOf(c.Posts())
		}
	} else if err := t.checkLemmas(summary.Settings); err != nil {
		return nil, err
	}
	maps.Copy(t.offsets, c.input.Offsets)
	if c.input.Lanes != nil {
		t.lanes = c.input.Lanes
	}
	t.result.Summary, t.result.Account = summary, c.account
	t.result.Skipped = append(t.result.Skipped, c.input.Skipped()...)
	return summary, nil
}

func (c *corpus) count(ctx context.Context, wanted pipeline.Wanted) (*recur.Summary, error) {
	if c.Corpus == nil {
		minCount := wanted.MinCount
		if wanted.Storable || minCount == pipeline.NoWords { // names are spelt by rules that are not known yet
			minCount = 0
		}
		stored, err := c.input.Summaries(ctx, minCount)
		if err != nil {
			return nil, err
		}
		c.account = stored.Account
		return stored.Summary, c.settings.Adopt(stored.Summary.Settings)
	}
	summary, err := c.SummariseWanted(ctx, wanted)
	const manyRows = 50_000
	if err == nil && len(summary.Words) > manyRows { // a long table can then reuse the counter's memory
		runtime.GC()
	}
	return summary, err
}

// withEach is withCorpus for each input by itself. It closes one before the next is
// opened, so that they share --memory, and refuses those counted by other rules for words.
func (t *task) withEach(ctx context.Context, words choice, use func(name string, c *corpus, s *study.Study) error) error {
	var first recur.Settings
	for i, name := range t.Inputs {
		t.notef("%s:", name)
		err := t.withCorpus(ctx, []string{name}, purpose{replays: true}, func(c *corpus) error {
			c.settings = new(t.Settings) // a summary's own are not the next input's
			s, err := t.study(ctx, c, words)
			if err != nil {
				return err
			}
			rules := recur.Settings{Rules: s.Summary.Settings.Rules, Lemmas: s.Summary.Settings.Lemmas, Layer: s.Summary.Settings.Layer}
			if i == 0 {
				first = rules
			} else if rules != first {
				return pipeline.Usagef("%s was counted by other rules for words than %s: %s", name, t.Inputs[0], first.Difference(rules))
			}
			return use(name, c, s)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
