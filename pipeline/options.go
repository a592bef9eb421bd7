// Package pipeline joins the stages: it reads a [source.Source] on several cores,
// collates its posts, and gives the text as a [Corpus] to count or replay.
//
// The same input and options give the same result, whatever the number of workers.
// When a function returns, its goroutines have ended.
package pipeline

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"time"

	"github.com/cespare/xxhash/v2"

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
	// Lemmas, unless empty, are counted in place of their forms.
	Lemmas token.Lemmas
	// Layer names what the source gives of annotated text, unless that is the form. Summaries record it.
	Layer string
	// Lossy drops the words of a text that are not UTF-8, instead of failing.
	Lossy bool

	Posts source.Options
	// Since and Until, unless zero, keep the posts from Since up to but not at Until.
	Since, Until time.Time
	// MinPosts is the size of the smallest thread that is kept. Zero means 2 for mail and news, and 1 for other posts.
	MinPosts int
	// KeepRepeats keeps the stretches of posts that already stood in earlier ones.
	KeepRepeats bool
	// IDs says what an id that stands in several files means. By default it is one post, unless most such posts differ, which is an error.
	IDs IDScope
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
	// Workers is the number of tokenizers. Zero means one for each core, up to 16, and fewer in little memory.
	Workers int
	// Memory is the run's budget in bytes. What does not fit goes to temporary files, as docs/memory.md says.
	Memory int64
}

func (o Options) withDefaults() Options {
	o.Collation = cmp.Or(o.Collation, collate.ByThread)
	o.Seed = cmp.Or(o.Seed, new(uint64(1)))
	o.Memory = cmp.Or(o.Memory, DefaultMemory)
	o.Workers = cmp.Or(o.Workers, min(runtime.GOMAXPROCS(0), 16, 2+int(o.Memory>>27))) // each takes some 12 MiB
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

// An IDScope is where the ids of posts and threads are unique. Mail's always are everywhere.
type IDScope string

// The scopes.
const (
	SharedIDs  IDScope = "shared"
	PerFileIDs IDScope = "per-file"
)

// Qualify makes a post's ids those of its file, if the options ask for that.
func (o Options) Qualify(post *source.Post, file string) {
	if o.IDs != PerFileIDs || post.Mail {
		return
	}
	path, _ := filepath.Abs(file) // so that a job's cache does not depend on the working folder
	qualify := func(id []byte) []byte {
		if len(id) == 0 {
			return id
		}
		return fmt.Appendf(nil, "%08x/%s", uint32(xxhash.Sum64String(path)), id)
	}
	if len(post.Parents) == 1 && collate.KeyOf(post.Parents[0]).IsPlaceholder() {
		post.Parents = post.Parents[:0]
	}
	post.ID, post.Thread = qualify(post.ID), qualify(post.Thread)
	for i, parent := range post.Parents {
		post.Parents[i] = qualify(parent)
	}
}

// CheckIDs fails if files seem to number their posts each by itself, and the options do not say.
func (o Options) CheckIDs(posts *collate.Pool) error {
	if o.IDs != "" {
		return nil
	} else if clash := posts.FindClash(); clash != nil {
		return fmt.Errorf("%s and %s give the same ids, such as %q, to different posts: if each file numbers its own posts and threads, "+
			"add --ids per-file; if they are parts of one forum, --ids shared", clash.First.Origin.File, clash.Second.Origin.File, clash.First.ID)
	}
	return nil
}
