package lane

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"wordburst/internal/sealed"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/source"
)

const day = 24 * 60 * 60 * 1000

var testKind = sealed.Kind{Magic: "lane", Version: 2}

func roomy() Settings {
	return Settings{
		Text: recur.Settings{Collation: "threads", MinPosts: 1}, Idle: 14 * 24 * time.Hour,
		OpenWords: 1 << 20, Remember: 1000, Vocabulary: 1000,
	}
}

// A message is a post in the terms of a test.
type message struct {
	id, parents, thread, subject, text string
	time                               int64
	plain                              bool
}

func feed(l *Lane, messages ...message) *Lane {
	for _, m := range messages {
		a := pipeline.Arrival{
			Plain: m.plain, Received: source.NoTime,
			ID: m.id, Time: m.time, ThreadID: collate.KeyOf([]byte(m.thread)), Subject: collate.SubjectKey([]byte(m.subject)),
			Content: collate.KeyOf([]byte(m.text)), Unthreaded: m.plain, Origin: &collate.Origin{},
		}
		for parent := range strings.FieldsSeq(m.parents) {
			a.Parents = append(a.Parents, collate.KeyOf([]byte(parent)))
		}
		for word := range strings.FieldsSeq(m.text) {
			a.IDs = append(a.IDs, l.Dictionary().ID([]byte(word)))
		}
		l.Add(a)
	}
	return l
}

// textOf spells a lane's text, in which no word may be used more than twice. A forgotten word is a dash.
func textOf(l *Lane) string {
	summary, _ := l.Snapshot().Result(0)
	words := strings.Fields(strings.Repeat("- ", int(summary.Length)))
	for _, w := range summary.Words {
		words[w.First-1], words[w.Last-1] = w.Text, w.Text
	}
	return strings.Join(words, " ")
}

func expectText(t *testing.T, l *Lane, want string) {
	t.Helper()
	if got := textOf(l); got != want {
		t.Errorf("the text is %q, want %q", got, want)
	}
}

func encoded(t *testing.T, s *Snapshot) []byte {
	t.Helper()
	var stored bytes.Buffer
	if err := testKind.Write(&stored, s.Encode); err != nil {
		t.Fatal(err)
	}
	return stored.Bytes()
}

func restarted(t *testing.T, l *Lane) (again *Lane) {
	t.Helper()
	if err := testKind.Read(bytes.NewReader(encoded(t, l.Snapshot())), func(r *sealed.Reader) { again = Decode(r) }); err != nil {
		t.Fatal(err)
	}
	return again
}

// silence is enough wordless posts to bring the clock to a time.
func silence(at int64) (messages []message) {
	for i := range int64(clockVotes) {
		messages = append(messages, message{time: at + i})
	}
	return messages
}
