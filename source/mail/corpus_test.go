package mail_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"wordburst/internal/corpustest"
	"wordburst/internal/source/clean"
	"wordburst/internal/source/sourcetest"
	"wordburst/source"
	"wordburst/source/mail"
)

func readFile(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if unzipped, notGzip := gzip.NewReader(bytes.NewReader(data)); notGzip == nil {
		data, err = io.ReadAll(unzipped)
	}
	if err != nil {
		t.Fatal(err)
	}
	return bytes.TrimPrefix(data, []byte("\ufeff"))
}

// files yields the path and content of each file of a corpus.
func files(t testing.TB, corpus string) iter.Seq2[string, []byte] {
	dir := corpustest.Dir(t, corpus)
	return func(yield func(string, []byte) bool) {
		err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !yield(path, readFile(t, path)) {
				return fs.SkipAll
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func claimants(data []byte) []source.Format {
	return slices.DeleteFunc([]source.Format{mail.Mbox, mail.Rnews, mail.Message}, func(f source.Format) bool {
		return !f.Sniff(data[:min(len(data), source.HeadSize)])
	})
}

func readAny(t *testing.T, path string, data []byte) []sourcetest.Post {
	t.Helper()
	formats := claimants(data)
	if len(formats) != 1 {
		t.Errorf("%d formats claim %s", len(formats), path)
		return nil
	}
	return sourcetest.Posts(formats[0], data, source.Options{KeepQuotes: true})
}

// r-devel has three copies of a digest of three posts.
func TestArchives(t *testing.T) {
	for corpus, want := range map[string]int{
		"comp.lang.cobol": 167_778, "r-devel": 77_342 + 3*3, "20news": 19_997, "twisted-pipermail-gz": 5_374,
	} {
		t.Run(corpus, func(t *testing.T) {
			got := 0
			for path, data := range files(t, corpus) {
				for _, post := range readAny(t, path, data) {
					got++
					if post.Dropped != source.Digest && (post.Dropped != "" || post.Time == source.NoTime) {
						t.Errorf("%s: %q has time %d and is dropped as %q", path, post.ID, post.Time, post.Dropped)
					}
				}
			}
			if got != want {
				t.Errorf("got %d posts, want %d", got, want)
			}
		})
	}
}

func TestBooksAreNotMail(t *testing.T) {
	for path, data := range files(t, "books") {
		if formats := claimants(data); len(formats) > 0 {
			t.Errorf("%s claims %s", formats[0].Name(), path)
		}
	}
}

func TestFormatSamples(t *testing.T) {
	dir := corpustest.Dir(t, "format-tests")
	for path, want := range map[string]int{
		"mimekit/simple.mbox.txt": 3, "mimekit/unmunged.mbox.txt": 2, "mimekit/content-length.mbox.txt": 29,
		"utzoo/1654": 1, "utzoo/mhtsa.157": 1,
	} {
		if got := len(readAny(t, path, readFile(t, dir, path))); got != want {
			t.Errorf("%s: got %d posts, want %d", path, got, want)
		}
	}
}

// TestMIMESamples compares with the first text that another parser, mail-parser, finds.
func TestMIMESamples(t *testing.T) {
	compared := 0
	for path, data := range files(t, "format-tests") {
		name, ok := strings.CutSuffix(path, ".eml")
		if !ok {
			continue
		}
		posts, expected := readAny(t, path, data), gjson.ParseBytes(readFile(t, name+".json"))
		want := expected.Get("parts." + expected.Get("text_body.0").Raw + ".body.Text")
		if len(posts) != 1 || !want.Exists() {
			continue
		}
		if bytes.Contains(data, []byte("text/x-myown")) { // which mail-parser skips, and RFC 2046 reads as plain text
			want.Str = "hello\n" + want.Str
		}
		withoutEncodedBlocks := clean.New(true).Mail([]byte(want.Str))
		compared++
		if !strings.HasPrefix(squeeze(posts[0].Text), squeeze(string(withoutEncodedBlocks))) {
			t.Errorf("%s:\n got %.300q\nwant %.300q", path, posts[0].Text, want.Str)
		}
	}
	if compared == 0 {
		t.Error("found no samples")
	}
}

// squeeze evens out white space, and writes U+FFFD for each undecodable byte.
func squeeze(text string) string { return strings.Join(strings.Fields(string([]rune(text))), " ") }
