// Package pipeline joins the stages: it reads a [source.Source] on several cores,
// collates its posts, and gives the text as a [Corpus] to count or replay.
//
// The same input and options give the same result, whatever the number of workers.
// When a function returns, its goroutines have ended.
package pipeline

import (
	"cmp"
	"runtime"
	"time"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// DefaultMemory is the default of [Options.Memory].
const DefaultMemory = source.DefaultMemory

// Options say how a corpus is read. The zero value gives the command's defaults, and
// [Settings.Options] gives those that a user asks for.
type Options struct {
	Rules token.Rules
	// Lossy drops the words of a text that are not UTF-8, instead of failing.
	Lossy bool

	Posts source.Options
	// Since and Until, unless zero, keep the posts from Since up to but not at Until.
	Since, Until time.Time
	// MinPosts is the size of the smallest thread that is kept. Zero means 2.
	MinPosts int
	// DropOutliers drops the threads that a [collate.OutlierTest] finds.
	DropOutliers bool
	// Collation orders an archive. Running text heeds only [collate.RandomWords].
	Collation collate.Collation
	// Seed is that of the random collations. Nil means 1.
	Seed *uint64

	// Replayable keeps the words of running text, so that they can be read more
	// than once. An archive's are always kept.
	Replayable bool
	// NoSummary spares an archive the pass that speeds up [Corpus.Summarise].
	NoSummary bool
	// Workers is the number of tokenizers. Zero means one for each core, up to 16.
	Workers int
	// Memory is the run's budget in bytes. Words past a quarter of it go to a temporary file.
	Memory int64
}

func (o Options) withDefaults() Options {
	o.MinPosts = cmp.Or(o.MinPosts, 2)
	o.Collation = cmp.Or(o.Collation, collate.ByThread)
	o.Seed = cmp.Or(o.Seed, new(uint64(1)))
	o.Workers = cmp.Or(o.Workers, min(runtime.GOMAXPROCS(0), 16))
	o.Memory = cmp.Or(o.Memory, DefaultMemory)
	return o
}

// WorkerCount returns the number of workers that the options ask for.
func (o Options) WorkerCount() int { return o.withDefaults().Workers }

func (o Options) inDates(millis int64) bool {
	if o.Since.IsZero() && o.Until.IsZero() {
		return true
	}
	return millis != source.NoTime &&
		(o.Since.IsZero() || millis >= o.Since.UnixMilli()) && (o.Until.IsZero() || millis < o.Until.UnixMilli())
}
