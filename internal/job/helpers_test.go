package job

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"wordburst/pipeline"
	"wordburst/source"
	"wordburst/source/files"
	"wordburst/source/jsonl"
	"wordburst/source/mail"
)

// A site is a folder of inputs, and a job over it whose output is all that its corpus holds.
type site struct {
	*testing.T
	Job
	folder string
	wrap   func(Input) Input
}

var formats = []source.Format{mail.Mbox, jsonl.Format, mail.Message}

func newSite(t *testing.T) *site {
	t.Parallel()
	s := &site{T: t, folder: t.TempDir(), wrap: func(in Input) Input { return in }}
	elsewhere := t.TempDir()
	s.State, s.Outputs = filepath.Join(elsewhere, "state"), []string{filepath.Join(elsewhere, "corpus")}
	s.Options = pipeline.Options{MinPosts: 1, IDs: pipeline.SharedIDs, Lossy: true, Workers: 2, Memory: 32 << 20} // for packs of 64 KiB
	s.List = func(ctx context.Context, memo files.Memo) (Listing, error) {
		listing, err := Files(s.open(ctx, memo))
		for i, in := range listing.Inputs {
			listing.Inputs[i] = s.wrap(in)
		}
		return listing, err
	}
	s.Analyse = func(_ context.Context, corpus *pipeline.Corpus) (*pipeline.Account, error) {
		return corpus.Account, os.WriteFile(s.Outputs[0], s.dump(corpus), 0o600)
	}
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) open(ctx context.Context, memo files.Memo) *files.Set {
	set, err := files.Open(ctx, []string{s.folder}, files.Options{Formats: formats, Memo: memo})
	s.must(err)
	s.Cleanup(set.Close)
	return set
}

// dump gives every word, every field of every post, and the account.
func (s *site) dump(corpus *pipeline.Corpus) []byte {
	defer corpus.Close()
	var out bytes.Buffer
	_, _, err := corpus.WriteWords(s.Context(), &out)
	s.must(err)
	encoder := json.NewEncoder(&out)
	for post := range corpus.Posts() {
		post.Start = 0 // a place in memory
		s.must(encoder.Encode(post))
	}
	s.must(encoder.Encode(corpus.Account))
	return out.Bytes()
}

// check runs the job, and compares its output with a reading that uses no cache.
func (s *site) check() *Report {
	s.Helper()
	record, err := Run(s.Context(), s.Job)
	s.must(err)
	set := s.open(s.Context(), nil)
	src := set.Source(set.Files...)
	defer src.Close()
	corpus, err := pipeline.Open(s.Context(), src, s.Options)
	s.must(err)
	got, err := os.ReadFile(s.Outputs[0])
	s.must(err)
	if want := s.dump(corpus); !bytes.Equal(got, want) {
		s.Fatalf("the job's corpus (%d bytes) is not that of a run from nothing (%d bytes)", len(got), len(want))
	}
	return record
}

func (s *site) path(name string) string { return filepath.Join(s.folder, name) }

func (s *site) write(name string, content []byte) { s.must(os.WriteFile(s.path(name), content, 0o600)) }

func (s *site) append(name string, content []byte) {
	file, err := os.OpenFile(s.path(name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	s.must(err)
	defer file.Close()
	_, err = file.Write(content)
	s.must(err)
}

func (s *site) packs() []string {
	paths, err := filepath.Glob(filepath.Join(s.State, "cache", "*.pack"))
	s.must(err)
	return paths
}

func parsedBytes(report *Report) (n int64) {
	for _, in := range report.Inputs {
		n += in.ParsedBytes
	}
	return n
}

// A writer makes up content. Its posts repeat and answer each other across files.
type writer struct{ *rand.Rand }

func newWriter(seed uint64) writer { return writer{rand.New(rand.NewPCG(seed, 6))} }

func (w writer) sentence() string {
	var text strings.Builder
	for range 1 + w.IntN(30) {
		for n := w.IntN(1 << w.IntN(14)); n > 0; n /= 5 {
			text.WriteString([]string{"ka", "lo", "mi", "né", "su"}[n%5])
		}
		text.WriteByte(' ')
	}
	return text.String()
}

func fill(size int, next func() string) (content []byte) {
	for len(content) < size {
		content = append(content, next()...)
	}
	return content
}

func (w writer) mbox(size int) []byte {
	const separator = "From a@example.org Mon Jan  5 10:00:00 2009\n"
	return fill(size, func() string {
		id, body, length := w.IntN(3000), strings.Repeat(w.sentence()+"\n", 8), ""
		if w.IntN(10) == 0 { // only its length says that this is one post
			body += "\n" + separator + "Subject: quoted whole\n\n" + w.sentence() + "\n"
			length = fmt.Sprintf("Content-Length: %d\n", len(body))
		}
		return fmt.Sprintf("%sFrom: u%d@example.org\nNewsgroups: g%d\nSubject: s%d\nMessage-ID: <%d@x>\nIn-Reply-To: <%d@x>\nDate: %s\n%s\n%s\n",
			separator, id%7, id%3, id%50, id, w.IntN(6000), time.Unix(1e9+int64(id)*999, 0).UTC().Format(time.RFC1123Z), length, body)
	})
}

func (w writer) jsonLines(size int) []byte {
	return fill(size, func() string {
		text := strings.Repeat(w.sentence(), 8)
		if w.IntN(2) == 0 { // only the order of the files places it
			return fmt.Sprintf("{\"text\":%q}\n", text)
		}
		return fmt.Sprintf("{\"id\":\"%d\",\"thread\":\"t%d\",\"time\":%d,\"text\":%q}\n", w.IntN(3000), w.IntN(99), 1e9+w.IntN(9), text)
	})
}

func (w writer) text(size int) []byte {
	ends := []string{"\n", "", "x"}[w.IntN(3)] // some texts are one long line
	return fill(size, func() string {
		if ends == "\n" && w.IntN(900) == 0 {
			return fmt.Sprintf("*** %s OF THE PROJECT GUTENBERG EBOOK ***\n", []string{"START", "END"}[w.IntN(2)])
		}
		return w.sentence() + ends
	})
}

// pack stores content as a file's name says. A container holds it twice, in part.
func (s *site) pack(name string, content []byte) []byte {
	var out bytes.Buffer
	switch filepath.Ext(name) {
	case ".gz":
		w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
		_, _ = w.Write(s.pack(strings.TrimSuffix(name, ".gz"), content))
		s.must(w.Close())
	case ".tar":
		w := tar.NewWriter(&out)
		for i, member := range [][]byte{content, content[:min(len(content), 2000)]} {
			s.must(w.WriteHeader(&tar.Header{Name: fmt.Sprint("m", i), Size: int64(len(member))}))
			_, _ = w.Write(member)
		}
		s.must(w.Close())
	case ".zip":
		w := zip.NewWriter(&out)
		for _, member := range [][]byte{content, content[:min(len(content), 2000)]} {
			entry, _ := w.Create("twice")
			_, _ = entry.Write(member)
		}
		s.must(w.Close())
	default:
		return content
	}
	return out.Bytes()
}
