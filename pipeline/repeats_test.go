package pipeline_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
	"wordburst/pipeline"
	"wordburst/source/files"
)

func postsOf(t *testing.T, path string, options pipeline.Options) (posts [][]string) {
	set, err := files.Open(t.Context(), []string{path}, files.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	src := set.Source(set.Files...)
	defer src.Close()
	options.Collation = "arrival"
	corpus, err := pipeline.Open(t.Context(), src, options)
	if err != nil {
		t.Fatal(err)
	}
	defer corpus.Close()
	words := corpus.Dictionary.Words()
	err = corpus.Replay(t.Context(), func(p pipeline.Passage) error {
		posts = append(posts, strings.Fields(string(words.Append(nil, p.IDs, ' '))))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return posts
}

// withoutRepeats is the rule as it is stated: every twelve words in a row that stood before go.
func withoutRepeats(post []string, seen map[uint64]bool) (kept []string) {
	repeated := make([]bool, len(post))
	for i := 0; i+12 <= len(post); i++ {
		key := xxhash.Sum64String(strings.Join(post[i:i+12], " "))
		for j := i; seen[key] && j < i+12; j++ {
			repeated[j] = true
		}
		seen[key] = true
	}
	for i, word := range post {
		if !repeated[i] {
			kept = append(kept, word)
		}
	}
	return kept
}

// surplus counts the uses of words that a has beyond those of b.
func surplus(a, b []string) (n int) {
	if slices.Equal(a, b) {
		return 0
	}
	uses := map[string]int{}
	for _, word := range b {
		uses[word]++
	}
	for _, word := range a {
		uses[word]--
		if uses[word] < 0 {
			n++
		}
	}
	return n
}

func TestRepeatsAreNearlyThoseOfTheExactRule(t *testing.T) {
	for _, name := range []string{"comp.lang.cobol", "r-devel"} {
		folder := corpustest.Dir(t, name)
		got, seen := postsOf(t, folder, pipeline.Options{}), map[uint64]bool{}
		var repeats, rest, missed, wronged int
		for i, post := range postsOf(t, folder, pipeline.Options{KeepRepeats: true}) {
			want := withoutRepeats(post, seen)
			repeats, rest = repeats+len(post)-len(want), rest+len(want)
			missed, wronged = missed+surplus(got[i], want), wronged+surplus(want, got[i])
		}
		t.Logf("%s: of %d repeated words %d stay, and of %d others %d go", name, repeats, missed, rest, wronged)
		if repeats == 0 || missed > repeats/20 || wronged > rest*3/1000 {
			t.Error("want at least 95% of the first to go, and at most 0.3% of the others")
		}
	}
}

func TestTheFirstCopyStaysAndAFloodGoes(t *testing.T) {
	const motto = "those who plant pears plant for their heirs as the old saying goes"
	var flood strings.Builder
	for i := range 100 {
		fmt.Fprintf(&flood, "cheap cars in %c%c ", 'a'+i/10, 'a'+i%10)
	}
	var lines strings.Builder
	for i, text := range []string{"one " + motto, "two " + motto + " end", motto[:len(motto)-12], strings.Repeat("no no go away ", 30), flood.String()} {
		fmt.Fprintf(&lines, "{\"time\":%d,\"text\":%q}\n", 1_000_000_000+i, text)
	}
	want := []string{"one " + motto, "two end", motto[:len(motto)-12], "no no go away", "cheap cars in aa jj"}
	for i, post := range postsOf(t, runtest.WriteFile(t, filepath.Join(t.TempDir(), "posts.jsonl"), lines.String()), pipeline.Options{}) {
		if got := strings.Join(post, " "); got != want[i] {
			t.Errorf("got %q, want %q", got, want[i])
		}
	}
}
