package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"wordburst/internal/spill"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// A Corpus is the one text that some inputs make.
type Corpus struct {
	Dictionary *token.Dictionary
	Account    *Account

	options  Options
	budget   *spill.Budget
	threads  collate.Threads // of an archive whose posts fit in memory
	onDisk   *postList       // of any other
	spool    spool
	lemmas   *token.Lemmatiser
	uses     []uint64     // of an archive's words, in dropped posts too; nil under NoSummary
	text     *runningText // nil for an archive
	omitSums bool
	marked   bool
}

// runningText is read as it is first replayed.
type runningText struct {
	unread source.Source
	kept   []keptPassage
	isKept bool
}

type keptPassage struct {
	file  string
	start int64
	words int
}

// A Passage is one post, or a stretch of one file's running text.
type Passage struct {
	IDs  []uint32 // valid during the visit only
	File string
	Post *collate.Post // nil in running text
}

func newCorpus(options Options) *Corpus {
	options = options.withDefaults()
	return &Corpus{
		Dictionary: token.NewDictionaryWithin(options.Memory), Account: &Account{}, options: options, budget: &spill.Budget{Memory: options.Memory},
		spool: newSpool(options), lemmas: token.NewLemmatiser(options.Lemmas),
	}
}

// Open returns the corpus of a source. It reads an archive at once, and running
// text at the first replay. Close the corpus after use.
func Open(ctx context.Context, src source.Source, options Options) (corpus *Corpus, err error) {
	if !src.HasPosts() {
		options.Replayable = options.Replayable || options.Collation == collate.RandomWords
		corpus = newCorpus(options)
		corpus.text = &runningText{unread: src}
		return corpus, nil
	}
	archive := NewArchive(options)
	err = Parse(ctx, src, archive.Dictionary(), options, func(parsed *Parsed, _ []source.Record) error { return archive.Add(parsed) })
	if err == nil {
		corpus, err = archive.Collate(ctx)
	}
	if err != nil {
		archive.Close()
	}
	return corpus, err
}

// Close releases the corpus's temporary files.
func (c *Corpus) Close() {
	c.spool.Close()
	c.budget.Close()
	c.Dictionary.Close()
}

// Err returns the first failure of a temporary file. Every later replay returns it too.
func (c *Corpus) Err() error { return cmp.Or(c.budget.Err(), c.Dictionary.Err()) }

// Options returns the corpus's options, with the defaults filled in.
func (c *Corpus) Options() Options { return c.options }

// HasPosts reports whether the corpus is an archive.
func (c *Corpus) HasPosts() bool { return c.text == nil }

// Collated returns a view of the corpus in another order.
func (c *Corpus) Collated(collation collate.Collation) *Corpus {
	view := *c
	view.options.Collation = collation
	return &view
}

// Marked returns a view of the corpus whose replays set [token.Stop] in the ids of the uses that
// come before punctuation. Shuffled words have none, nor has running text that was read after [Corpus.OmitSums].
func (c *Corpus) Marked() *Corpus {
	view := *c
	view.marked = true
	return &view
}

// Replay gives visit the whole text in order, until visit fails. Once a first
// replay has ended, several may run at a time.
func (c *Corpus) Replay(ctx context.Context, visit func(Passage) error) error {
	visit, end := c.tracked(ctx, visit)
	defer end()
	switch {
	case c.options.Collation == collate.RandomWords:
		return c.replayShuffled(ctx, visit)
	case c.onDisk != nil:
		return c.onDisk.replay(ctx, c.options.Collation, c.marked, true, visit)
	case c.HasPosts():
		return c.spool.replay(c.marked, visit).posts(ctx, c.threads.Order(c.options.Collation, *c.options.Seed))
	case c.text.unread != nil:
		return c.readText(ctx, visit)
	case c.text.isKept:
		return c.replayText(ctx, visit)
	}
	return errors.New("running text can be replayed only once, unless Options.Replayable is set")
}

func (c *Corpus) readText(ctx context.Context, visit func(Passage) error) error {
	src := c.text.unread
	c.text.unread = nil
	show := func(p Passage) error {
		if !c.marked && !c.omitSums {
			token.Unmark(p.IDs)
		}
		return visit(p)
	}
	if !c.options.Replayable {
		return c.streamText(ctx, src, show)
	}
	err := c.streamText(ctx, src, func(p Passage) error {
		start, err := c.spool.add(p.IDs)
		if err != nil {
			return err
		}
		c.text.kept = append(c.text.kept, keptPassage{p.File, start, len(p.IDs)})
		return show(p)
	})
	c.text.isKept = err == nil
	return err
}

func (c *Corpus) replayText(ctx context.Context, visit func(Passage) error) error {
	r := c.spool.replay(c.marked, visit)
	for _, kept := range c.text.kept {
		r.File = kept.file
		if err := r.play(ctx, kept.start, kept.words); err != nil {
			return err
		}
	}
	return nil
}

// replayShuffled keeps the passages and their lengths, and deals them other words.
func (c *Corpus) replayShuffled(ctx context.Context, visit func(Passage) error) error {
	plain := c.Collated(collate.ByThread)
	plain.marked = false
	counts, err := c.countUses(ctx, plain.Replay)
	if err != nil {
		return err
	}
	shuffler := collate.NewShuffler(c.Dictionary.Words(), counts, *c.options.Seed)
	return plain.Replay(ctx, func(p Passage) error {
		shuffler.Deal(p.IDs)
		return visit(p)
	})
}

// countUses returns the number of uses of each id in a replay.
func (c *Corpus) countUses(ctx context.Context, replay func(context.Context, func(Passage) error) error) (counts []uint64, err error) {
	err = replay(ctx, func(p Passage) error {
		if !c.holdsAllWords() { // it reads on, to say how much memory is needed
			return nil
		}
		known := c.Dictionary.Words().Len()
		grown := slices.Grow(counts, known-len(counts))[:known]
		for _, id := range p.IDs {
			grown[id]++
		}
		counts = grown
		return nil
	})
	return counts, cmp.Or(err, c.requireAllWords())
}
