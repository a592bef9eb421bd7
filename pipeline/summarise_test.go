package pipeline_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/source"
	"wordburst/source/files"
	"wordburst/source/jsonl"
)

// forum returns JSON Lines, and how often each word is used in the threads that are kept.
func forum() (string, map[string]uint64) {
	var lines strings.Builder
	uses, zipf := map[string]uint64{}, rand.NewZipf(rand.New(rand.NewPCG(1, 1)), 1.2, 1, 1<<20)
	for id := range 4000 {
		thread, words := id/4, make([]string, 100)
		if id%4 == 3 {
			thread = -id // alone, so dropped
		}
		for i := range words {
			words[i] = fmt.Sprint("w", zipf.Uint64())
			if thread >= 0 {
				uses[words[i]]++
			}
		}
		fmt.Fprintf(&lines, `{"id":"p%d","thread":%d,"time":%d,"text":%q}`+"\n", id, thread, id+1, strings.Join(words, " "))
	}
	return lines.String(), uses
}

func TestLeavingOutRareWordsChangesNothingElse(t *testing.T) {
	const minCount = 20
	posts, uses := forum()
	for _, options := range []pipeline.Options{{Workers: 1}, {Workers: 8}, {NoSummary: true}, {Workers: 4, Collation: collate.IntraThread}} {
		set, err := files.Open(t.Context(), []string{"-"}, files.Options{Stdin: strings.NewReader(posts), Formats: []source.Format{jsonl.Format}})
		check(err)
		options.Rules.Numbers, options.MinPosts, options.Posts.KeepCode, options.KeepRepeats = true, 2, true, true
		corpus, err := pipeline.Open(t.Context(), set.Source(set.Files...), options)
		check(err)
		whole, err := corpus.Summarise(t.Context(), 1)
		check(err)
		short, err := corpus.Summarise(t.Context(), minCount)
		check(err)
		corpus.Close()
		set.Close()

		want := slices.DeleteFunc(whole.Words, func(w recur.Word) bool { return uses[w.Text] < minCount })
		if short.Distinct != len(uses) || short.Length != 300_000 || len(want) == 0 || !reflect.DeepEqual(short.Words, want) {
			t.Errorf("%+v: %d rows of %d distinct words, want %d of %d", options, len(short.Words), short.Distinct, len(want), len(uses))
		}
	}
}
