package pipeline

import (
	"context"
	"sync"

	"wordburst/pipeline/token"
	"wordburst/source"
)

// ParseText is [Parse] for running text, whose batches hold words and no posts.
// Reading can resume at the offset of any batch's first record.
func ParseText(
	ctx context.Context, src source.Source, dictionary *token.Dictionary, options Options,
	visit func(*Parsed, []source.Record) error,
) error {
	return tokeniseText(ctx, src, dictionary, options.withDefaults(), true, func(job *textJob) error {
		return visit(&Parsed{IDs: job.ids, Undecodable: job.undecodable}, job.Records)
	})
}

// An Assembly makes a corpus of batches that were parsed earlier. They may
// arrive in any order, from several goroutines.
type Assembly struct {
	mu       sync.Mutex
	archive  *Archive
	passages []keptPassage
}

// NewAssembly returns an assembly with n places, for batches numbered by
// dictionary. Close it, or the corpus that it becomes.
func NewAssembly(n int, dictionary *token.Dictionary, options Options) *Assembly {
	archive := NewArchive(options)
	archive.corpus.Dictionary = dictionary
	return &Assembly{archive: archive, passages: make([]keptPassage, n)}
}

// Put takes over the posts of a file's batch, and copies its words.
func (a *Assembly) Put(place int, file string, parsed *Parsed) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	start, err := a.archive.store(place, parsed)
	a.passages[place] = keptPassage{file, start, len(parsed.IDs)}
	a.archive.corpus.Account.UndecodableWords += int64(parsed.Undecodable)
	return err
}

// Close releases the assembly's temporary files.
func (a *Assembly) Close() { a.archive.Close() }

// Collate returns the batches as an archive.
func (a *Assembly) Collate(ctx context.Context) (*Corpus, error) {
	return a.archive.Collate(ctx)
}

// Text returns the batches as running text, which can be replayed.
func (a *Assembly) Text() *Corpus {
	c := a.archive.corpus
	c.Account.PostAccount, c.text, c.options.Replayable = nil, &runningText{kept: a.passages, isKept: true}, true
	return c
}
