package publish

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"wordburst/internal/broker"
	"wordburst/pipeline"
	"wordburst/source/files"
)

func messagesOf(t *testing.T, path string, memory int64) (messages []broker.Message, onDisk bool) {
	set, err := files.Open(t.Context(), []string{path}, files.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	src := set.Source(set.Files...)
	defer src.Close()
	q, err := Load(t.Context(), src, pipeline.Options{Memory: memory})
	if err != nil {
		t.Fatal(err)
	}
	defer q.Close()
	for post := range q.posts {
		message, err := q.message(post)
		if err != nil {
			t.Fatal(err)
		}
		messages = append(messages, message)
	}
	return messages, q.pool.Log != nil
}

func TestLittleMemoryGivesTheSameMessages(t *testing.T) {
	const posts = 5000
	random, path := rand.New(rand.NewPCG(1, 1)), filepath.Join(t.TempDir(), "posts.jsonl")
	var lines []byte
	for i := range posts {
		lines = fmt.Appendf(lines, `{"id":"p%d","parent":"p%d","time":%d,"text":"post %d"}`+"\n", i, random.IntN(2*posts), 1_500_000_000+random.IntN(posts), i)
	}
	if err := os.WriteFile(path, lines, 0o600); err != nil {
		t.Fatal(err)
	}
	want, spilled := messagesOf(t, path, 0)
	if got, onDisk := messagesOf(t, path, 1<<20); spilled || !onDisk || len(want) != posts || !reflect.DeepEqual(got, want) {
		t.Errorf("%d messages (on disk: %v) differ from %d (%v)", len(got), onDisk, len(want), spilled)
	}
}
