package checkpoint

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"wordburst/internal/live/lane"
	"wordburst/internal/sealed"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/source"
)

// fixture is "watch - --window 120d" of version1.jsonl. Never make it again: every later version must open it.
func fixture(t testing.TB) []byte {
	t.Helper()
	stored, err := os.ReadFile("testdata/version1.checkpoint")
	if err != nil {
		t.Fatal(err)
	}
	return stored
}

func mustRead(t *testing.T, stored []byte) *Checkpoint {
	t.Helper()
	c, err := Read(bytes.NewReader(stored))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func reply(l *lane.Lane, id, parent string, time int64) {
	post := collate.Post{ID: id, Parents: []collate.Key{collate.KeyOf([]byte(parent))}, Time: time, Origin: &collate.Origin{}}
	l.Add(pipeline.Arrival{Post: post, IDs: []uint32{l.Dictionary().ID([]byte("end"))}})
}

func TestTheFirstFormatStillOpens(t *testing.T) {
	const post13Time = 1585749600000
	l := mustRead(t, fixture(t)).Lane
	reply(l, "13", "9", post13Time)
	reply(l, "14", "13", post13Time)
	summary, counts := l.Snapshot().Result(0)
	if counts.PostsRead != 17 || counts.PostsUsed != 13 || counts.Threads != 3 || counts.Dropped[source.Duplicate] != 2 {
		t.Errorf("counts: %+v", counts)
	}
	// green tea or black tea black tea | jam plum jam fig jam jam jam with tea | toast ×5 and tea end
	tea := summary.Words[len(summary.Words)-3]
	if summary.Length != 24 || tea.Text != "tea" || tea.Count != 5 || tea.First != 2 || tea.Last != 23 || tea.Squares.Lo != 9+4+81+49 {
		t.Errorf("of %d words: %+v", summary.Length, tea)
	}
}

// version2.checkpoint was made as the fixture was. Its rules keep the lone post, "buy now".
func TestTheSecondFormatStillOpens(t *testing.T) {
	stored, err := os.ReadFile("testdata/version2.checkpoint")
	if err != nil {
		t.Fatal(err)
	}
	summary, counts := mustRead(t, stored).Lane.Snapshot().Result(0)
	if counts.PostsRead != 15 || counts.PostsUsed != 13 || counts.Threads != 4 || counts.Dropped[source.Duplicate] != 1 {
		t.Errorf("counts: %+v", counts)
	}
	// green tea or black tea black tea | buy now | jam plum jam fig jam jam jam with tea | toast ×5 and tea
	tea := summary.Words[len(summary.Words)-3]
	if summary.Length != 25 || tea.Text != "tea" || tea.Count != 5 || tea.First != 2 || tea.Last != 25 || tea.Squares.Lo != 9+4+121+49 {
		t.Errorf("of %d words: %+v", summary.Length, tea)
	}
}

func TestPositionsSurvive(t *testing.T) {
	c, want := mustRead(t, fixture(t)), source.Position{Offset: 1 << 40, Format: "mbox", Mark: 1<<64 - 1, Skipping: true}
	var stored bytes.Buffer
	if err := Write(&stored, c.Identity, source.Positions{"caf\xe9": want}, c.Lane.Snapshot()); err != nil {
		t.Fatal(err)
	}
	if got := mustRead(t, stored.Bytes()).Positions["caf\xe9"]; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDamageIsRefused(t *testing.T) {
	stored := fixture(t)
	for i := 8; i < len(stored); i += 7 {
		flipped := bytes.Clone(stored)
		flipped[i] ^= 0x10
		for _, damaged := range [][]byte{flipped, stored[:i]} {
			if _, err := Read(bytes.NewReader(damaged)); !errors.Is(err, sealed.ErrDamaged) && !errors.Is(err, sealed.ErrNewer) {
				t.Errorf("damage at byte %d: %v", i, err)
			}
		}
	}
}

func TestFolderIsLockedAndPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "state")
	folder, err := OpenFolder(path)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	if _, err := OpenFolder(path); err == nil || !strings.Contains(err.Error(), "another wordburst") {
		t.Errorf("a second opening: %v", err)
	}
	if err := folder.Save(t.Context(), nil, func(io.Writer) error { return nil }); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{path, folder.String()} {
		if info, err := os.Stat(name); err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private: %v, %v", name, info, err)
		}
	}
}

// FuzzRead passes over the checksum, so that whatever the decoder accepts is also put to use.
func FuzzRead(f *testing.F) {
	decoder, _ := zstd.NewReader(nil)
	defer decoder.Close()
	plain, err := decoder.DecodeAll(fixture(f), nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(plain[:len(plain)-4])
	f.Fuzz(func(t *testing.T, content []byte) {
		c, err := read(kind.ReadDecompressed, bytes.NewReader(binary.LittleEndian.AppendUint32(bytes.Clone(content), crc32.ChecksumIEEE(content))))
		if err != nil {
			return
		}
		before := c.Lane.Status().PostsRead
		for day := range int64(6) {
			reply(c.Lane, "new", "9", 1590000000000+day*86400000)
		}
		if _, counts := c.Lane.Snapshot().Result(0); counts.PostsRead != before+6 {
			t.Errorf("%d posts read after %d", counts.PostsRead, before)
		}
	})
}
