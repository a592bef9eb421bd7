package alerts

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/pipeline/burst"
)

func open(key string, posts int64) *burst.Report {
	return &burst.Report{Open: []burst.Alert{{Key: key, State: burst.Open, Posts: posts}}}
}

func closed(key string, posts int64) *burst.Report {
	return &burst.Report{Closed: []burst.Alert{{Key: key, State: burst.Closed, Posts: posts}}}
}

func newFile(t *testing.T) *File { return &File{Path: filepath.Join(t.TempDir(), "alerts.jsonl")} }

func send(t *testing.T, to Destination, reports ...*burst.Report) (logged string) {
	t.Helper()
	var log strings.Builder
	sender := NewSender(to, slog.New(slog.NewTextHandler(&log, nil)))
	for _, r := range reports {
		if err := sender.Send(t.Context(), r); err != nil {
			t.Fatal(err)
		}
	}
	return log.String()
}

func expect(t *testing.T, file *File, want string) {
	t.Helper()
	var got string
	err := file.Recall(t.Context(), func(a burst.Alert) { got += fmt.Sprint(a.Key, " ", a.State, " ", a.Posts, "; ") })
	if got != want || err != nil {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func TestAnAlertIsSentAsItOpensDoublesAndCloses(t *testing.T) {
	file := newFile(t)
	send(t, file, nil, open("a", 9), open("a", 15), open("a", 16))
	send(t, file, open("a", 17), closed("a", 20), closed("a", 20))
	send(t, file, open("a", 17), closed("a", 20), open("b", 8))
	expect(t, file, "a open 9; a open 16; a closed 20; b open 8; ")
}

func TestALineCutShortIsWrittenAgain(t *testing.T) {
	for _, cut := range []int64{1, 20} {
		file := newFile(t)
		send(t, file, open("a", 9), closed("a", 20))
		info, _ := os.Stat(file.Path)
		if err := os.Truncate(file.Path, info.Size()-cut); err != nil {
			t.Fatal(err)
		}
		send(t, file, closed("a", 20))
		expect(t, file, "a open 9; a closed 20; ")
	}
}

func TestAForeignFileIsLeftAlone(t *testing.T) {
	for _, content := range []string{"notes", "notes\n", `{"key":"k"}`, "{}\n"} {
		file := newFile(t)
		if err := os.WriteFile(file.Path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		err := file.Recall(t.Context(), func(burst.Alert) {})
		if after, _ := os.ReadFile(file.Path); !errors.Is(err, errForeign) || string(after) != content {
			t.Errorf("%q became %q: %v", content, after, err)
		}
	}
}

// A flaky destination fails its first write.
type flaky struct {
	*File
	failed bool
}

func (f *flaky) Write(ctx context.Context, alerts []burst.Alert) error {
	if !f.failed {
		f.failed = true
		return errors.New("away")
	}
	return f.File.Write(ctx, alerts)
}

func TestAFailedWriteIsMadeUpFor(t *testing.T) {
	to := &flaky{File: newFile(t)}
	sender := NewSender(to, slog.New(slog.DiscardHandler))
	if first, second := sender.Send(t.Context(), closed("a", 9)), sender.Send(t.Context(), closed("a", 9)); first == nil || second != nil {
		t.Errorf("the errors are %v and %v", first, second)
	}
	expect(t, to.File, "a closed 9; ")
}

func TestAlertsForgottenBeforeTheyWereSentAreLogged(t *testing.T) {
	late := closed("z", 9)
	late.Forgotten = 3
	if logged := send(t, newFile(t), closed("a", 9), late); !strings.Contains(logged, `no longer holds" count=2`) {
		t.Errorf("the log is\n%s", logged)
	}
}
