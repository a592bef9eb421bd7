package files_test

import (
	"errors"
	"io"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"wordburst/source"
	"wordburst/source/files"
)

// A site is a folder that is followed in two ways at once: by one follower that
// keeps running, and by one that starts again from its positions each time.
type site struct {
	*testing.T
	folder, input string
	running       *files.Follower
	saved         source.Positions
}

func newSite(t *testing.T, input string) *site {
	folder := t.TempDir()
	return &site{T: t, folder: folder, input: filepath.Join(folder, input)}
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// write appends to a file, and dates it as if the writer had then paused.
func (s *site) write(name, content string) {
	path := filepath.Join(s.folder, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o755))
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	s.must(err)
	_, err = file.WriteString(content)
	s.must(errors.Join(err, file.Close(), os.Chtimes(path, time.Time{}, time.Now().Add(-5*time.Second))))
}

func (s *site) rename(from, to string) {
	s.must(os.Rename(filepath.Join(s.folder, from), filepath.Join(s.folder, to)))
}

func (s *site) start(once bool) *files.Follower {
	f := &files.Follower{
		Path: s.input, Log: slog.New(slog.DiscardHandler), Once: once,
	}
	var err error
	s.saved, err = f.Start(s.Context(), maps.Clone(s.saved))
	s.must(err)
	return f
}

// expect checks the records that are new since its last call.
func (s *site) expect(want ...string) {
	s.Helper()
	if s.running == nil {
		s.running = s.start(false)
	}
	delivery, err := s.running.Next(s.Context())
	s.must(err)
	s.compare("running", delivery.Records, want)

	var records []source.Arrival
	for restarted := s.start(true); ; {
		delivery, err = restarted.Next(s.Context())
		if errors.Is(err, io.EOF) {
			break
		}
		s.must(err)
		s.saved.Apply(delivery.Moves)
		records = append(records, delivery.Records...)
	}
	s.compare("restarted", records, want)
}

func (s *site) compare(which string, records []source.Arrival, want []string) {
	s.Helper()
	var got []string
	for _, record := range records {
		got = append(got, string(record.Data))
	}
	if strings.Join(got, "|") != strings.Join(want, "|") {
		s.Errorf("%s: got %q, want %q", which, got, want)
	}
}

func letter(id string) string {
	return "Message-ID: <" + id + "@x>\nFrom: a@x\nSubject: s\n\ntext\n"
}

func TestAHalfWrittenRecordWaits(t *testing.T) {
	t.Parallel()
	s := newSite(t, "posts")
	s.write("posts", `{"text":"o`)
	s.expect()
	s.write("posts", "ne\"}\n{\"te")
	s.expect("{\"text\":\"one\"}\n")
	s.write("posts", "xt\":\"two\"}\n")
	s.expect("{\"text\":\"two\"}\n")
}

func TestAMailboxWaitsForTheEndOfItsLastMessage(t *testing.T) {
	t.Parallel()
	const separator = "From a@x Mon Jan  1 00:00:00 2001\n"
	s := newSite(t, "mbox")
	s.write("mbox", separator+letter("1")+"\n"+separator+letter("2"))
	s.expect(separator + letter("1") + "\n")
	s.write("mbox", "more\n\n")
	s.expect(separator + letter("2") + "more\n\n")
}

func TestRotationAndTruncation(t *testing.T) {
	for _, input := range []string{"chat.log", "."} {
		t.Run(input, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, input)
			s.write("chat.log", "line one\n")
			s.expect("line one\n")

			s.write("chat.log", "line two\n")
			s.rename("chat.log", "chat.log.1")
			s.write("chat.log", "a longer line three\n")
			s.expect("line two\n", "a longer line three\n")

			s.rename("chat.log.1", "chat.log.2")
			s.write("chat.log.1", "a longer line three\nline four\n")
			s.expect("line four\n")
			s.must(os.Truncate(filepath.Join(s.folder, "chat.log"), 0))
			s.write("chat.log", "line five\n")
			s.expect("line five\n")
		})
	}
}

func TestNewFilesAreReadInOrderOfTime(t *testing.T) {
	t.Parallel()
	const march, april = `{"time":"2024-03-01","text":"a"}` + "\n", `{"time":"2024-04-01","text":"b"}` + "\n"
	s := newSite(t, ".")
	s.write("2024-April", april)
	s.write("2024-March", march)
	s.write("0-notes", "not a post\n")
	s.expect(march, april)
}

func TestMaildir(t *testing.T) {
	t.Parallel()
	s := newSite(t, ".")
	s.write("new/1.host", letter("1"))
	s.write("tmp/2.host", letter("2"))
	s.write("cur/.keep", "")
	s.write("a-uidlist", "3 V1 N2\n")
	s.expect(letter("1"))
	s.rename("new/1.host", "cur/1.host;2,S")
	s.rename("tmp/2.host", "new/2.host")
	s.expect(letter("2"))
}

func TestAFolderNamedNewIsNoMaildir(t *testing.T) {
	t.Parallel()
	s := newSite(t, ".")
	const first, second = `{"id":"1","text":"one"}` + "\n", `{"id":"2","text":"two"}` + "\n"
	s.write("new/posts.jsonl", first+second[:9])
	s.expect(first)
	s.write("new/posts.jsonl", second[9:])
	s.expect(second)
}
