package objects_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"wordburst/internal/corpustest"
	"wordburst/internal/objects/objectstest"
	"wordburst/internal/runtest"
	"wordburst/pipeline"
	"wordburst/pipeline/run"
	"wordburst/source"
)

type storedPost struct {
	ID     string `json:"id" parquet:"id"`
	Thread string `json:"thread" parquet:"thread"`
	Time   string `json:"time" parquet:"time"`
	Text   string `json:"text" parquet:"text"`
}

// storedPosts have 40 words of the Opticks each.
func storedPosts(t *testing.T, first, n int) (posts []storedPost) {
	words, draw := strings.Fields(runtest.ReadFile(t, corpustest.Opticks(t))), rand.New(rand.NewPCG(uint64(first), 0))
	for i := first; i < first+n; i++ {
		text := make([]string, 40)
		for j := range text {
			text[j] = words[draw.IntN(len(words))]
		}
		posts = append(posts, storedPost{fmt.Sprint(i), fmt.Sprint("t", i/7), time.Unix(1e9+int64(i)*1e5, 0).UTC().Format(time.RFC3339), strings.Join(text, " ")})
	}
	return posts
}

func asJSONLines(posts []storedPost) []byte {
	var lines bytes.Buffer
	for _, post := range posts {
		_ = json.NewEncoder(&lines).Encode(post)
	}
	return lines.Bytes()
}

func asParquet(posts []storedPost) []byte {
	var file bytes.Buffer
	_ = parquet.Write(&file, posts, parquet.MaxRowsPerRowGroup(5000))
	return file.Bytes()
}

func asTarGz(name string, content []byte) []byte {
	var file bytes.Buffer
	packed := gzip.NewWriter(&file)
	archive := tar.NewWriter(packed)
	_ = archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))})
	_, _ = archive.Write(content)
	archive.Close()
	packed.Close()
	return file.Bytes()
}

// upload copies a folder to the prefix "corpus".
func upload(t *testing.T, b *objectstest.Bucket, folder string) string {
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		b.Put("corpus/"+entry.Name(), []byte(runtest.ReadFile(t, filepath.Join(folder, entry.Name()))))
	}
	return b.Address("corpus")
}

func summaryOf(t *testing.T, input string, settings pipeline.Settings) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.wbs")
	runtest.Do(t, run.Request{Inputs: []string{input}, Outputs: []string{path}, Settings: settings})
	return runtest.ReadFile(t, path)
}

func cutEveryOther(b *objectstest.Bucket, after int) {
	var requests atomic.Int32
	b.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Header.Get("Range") != "" && requests.Add(1)%2 == 0 {
			w = objectstest.Cut(w, after)
		}
		server.ServeHTTP(w, r)
	})
}

func TestAPrefixGivesTheResultOfItsFolder(t *testing.T) {
	b, folder := objectstest.Start(t), t.TempDir()
	content := map[string][]byte{
		"big.jsonl": asJSONLines(storedPosts(t, 1000, 5000)), "rows.parquet": asParquet(storedPosts(t, 6000, 6000)),
		"old.tar.gz": asTarGz("a.jsonl", asJSONLines(storedPosts(t, 12000, 50))), "README": []byte("Some posts."), ".hidden": []byte("x"), "_SUCCESS": nil,
	}
	for i, posts := range slices.Collect(slices.Chunk(storedPosts(t, 0, 600), 10)) {
		content[fmt.Sprint(i, ".jsonl")] = asJSONLines(posts)
	}
	for name, data := range content {
		runtest.WriteFile(t, filepath.Join(folder, name), string(data))
	}
	prefix, settings := upload(t, b, folder), pipeline.Settings{Collation: "arrival"}
	want := summaryOf(t, folder, settings)
	if summaryOf(t, prefix, settings) != want {
		t.Error("the summaries differ")
	}
	cutEveryOther(b, 20_000)
	if summaryOf(t, prefix+"/", settings) != want {
		t.Error("the summaries differ when connections are cut")
	}
}

func TestObjectsThatDoNotFitInMemoryAreFetchedAhead(t *testing.T) {
	b, text := objectstest.Start(t), []byte(strings.Repeat("word ", 200_000))
	const objects, kept = 12, 9 // in an eighth of the memory
	for i := range objects {
		b.Put(fmt.Sprint("texts/", i), text)
	}
	for _, command := range []string{"analyze", "run"} {
		var reading sync.WaitGroup
		reading.Add(objects - kept)
		var whole atomic.Int32
		b.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if r.Header.Get("Range") == fmt.Sprint("bytes=0-", len(text)-1) && whole.Add(1) > kept { // none is answered until all are asked for
				reading.Done()
				reading.Wait()
			}
			server.ServeHTTP(w, r)
		})
		request := run.Request{Command: command, Inputs: []string{b.Address("texts")}, Memory: 64 << 20}
		if command == "run" {
			request.State = t.TempDir()
		}
		if words := runtest.Do(t, request).Summary.Length; words != objects*200_000 || whole.Load() != objects {
			t.Errorf("%s: %d words, in %d requests", command, words, whole.Load())
		}
	}
}

func TestRealCorporaFromS3(t *testing.T) {
	corpustest.Long(t)
	b, folder := objectstest.Start(t), corpustest.Dir(t, "comp.lang.cobol")
	prefix := upload(t, b, folder)
	cutEveryOther(b, 300_000)
	if summaryOf(t, prefix, pipeline.Settings{}) != summaryOf(t, folder, pipeline.Settings{}) {
		t.Error("the summaries differ")
	}
}

func TestAParquetFileThatChangesIsNotCalledDamaged(t *testing.T) {
	b, content := objectstest.Start(t), asParquet(storedPosts(t, 0, 12000))
	for _, at := range []int32{2, 6} { // while it is listed, and while it is read
		address := b.Put("rows.parquet", content)
		var requests atomic.Int32
		b.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if r.Header.Get("Range") != "" && requests.Add(1) == at {
				b.Remove("rows.parquet")
			}
			server.ServeHTTP(w, r)
		})
		if _, err := run.Do(t.Context(), run.Request{Inputs: []string{address}}); !errors.Is(err, source.ErrChanged) {
			t.Errorf("at request %d: %v", at, err)
		}
	}
}

// TestEveryCommandKeepsASignatureSecret also gives each an object as its output.
func TestEveryCommandKeepsASignatureSecret(t *testing.T) {
	b, state := objectstest.Start(t), t.TempDir()
	b.Put("a.jsonl", asJSONLines(storedPosts(t, 0, 700)))
	b.Put("b.jsonl", asJSONLines(storedPosts(t, 700, 700)))
	b.Put("table.tsv", []byte("word\tcount\tmean_tau\tbeta\nlight\t100\t50\t0.5\n"))
	a, other, stats := b.Signed("a.jsonl", time.Hour), b.Signed("b.jsonl", time.Hour), b.Address("stats.json")
	for key, request := range map[string]run.Request{
		"files.tsv":    {Inputs: []string{a, other}, Settings: pipeline.Settings{By: "file", Stats: stats}},
		"summary.wbs":  {Inputs: []string{a}},
		"posts.jsonl":  {Command: "words", Inputs: []string{a}, Settings: pipeline.Settings{Posts: true, Stats: stats}},
		"uses.tsv":     {Command: "explain", Term: "light", Inputs: []string{a}, Settings: pipeline.Settings{Table: "uses"}},
		"compare.csv":  {Command: "compare", Inputs: []string{a, other}, Settings: pipeline.Settings{Table: "figures", Stats: stats}},
		"keywords.tsv": {Command: "keywords", Inputs: []string{a}},
		"bursts.tsv":   {Command: "bursts", Inputs: []string{a}},
		"report.html":  {Command: "report", Inputs: []string{a}},
		"plot.svg":     {Command: "plot", Figure: "scatter", Inputs: []string{a}},
		"text.txt":     {Command: "simulate", Inputs: []string{b.Signed("table.tsv", time.Hour)}, Settings: pipeline.Settings{Stats: stats}},
		"job.tsv":      {Command: "run", Inputs: []string{a}, Settings: pipeline.Settings{State: state, Stats: stats}},
	} {
		request.Outputs = []string{b.Address(key)}
		notes := runtest.Do(t, request).Notes
		output, _ := b.Get(key)
		figures, _ := b.Get("stats.json")
		if output == "" || strings.Contains(fmt.Sprint(output, figures, notes), "X-Amz") {
			t.Errorf("%s is empty, or it, --stats or the notes hold the query", key)
		} else if (key == "posts.jsonl" || key == "uses.tsv") && !strings.Contains(output, b.Name+"/a.jsonl") {
			t.Errorf("%s does not name its file", key)
		}
	}
	err := filepath.WalkDir(state, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(runtest.ReadFile(t, path), "X-Amz") {
			t.Errorf("%s holds the query", path)
		}
		return err
	})
	if err != nil || b.Uploads() != 0 {
		t.Errorf("%d uploads are left: %v", b.Uploads(), err)
	}
}

func TestAJobFetchesOnlyWhatChanged(t *testing.T) {
	b := objectstest.Start(t)
	put := func(key string, first int) { b.Put(key, asJSONLines(storedPosts(t, first, 100))) }
	put("in/1.jsonl", 0)
	put("in/2.jsonl", 100)
	b.Put("in/3.tar.gz", asTarGz("a.jsonl", asJSONLines(storedPosts(t, 200, 100))))
	put("signed.jsonl", 300)
	job := run.Request{Command: "run", Outputs: []string{b.Address("in/out.wbs")}, State: t.TempDir()}
	for i, step := range []struct {
		change          func()
		fetched, status string
	}{
		{func() {}, "in/1.jsonl in/2.jsonl in/3.tar.gz signed.jsonl", "Parsed"},
		{func() { put("in/1.jsonl", 0) }, "", "Nothing has changed"},
		{func() { put("in/2.jsonl", 400); put("in/4.jsonl", 500) }, "in/2.jsonl in/4.jsonl", "Parsed"},
		{func() { b.Remove("in/1.jsonl") }, "", "Parsed 0 B"},
		{func() { b.Put("in/out.wbs", []byte("edited")) }, "", "Parsed 0 B"},
	} {
		step.change()
		job.Inputs = []string{b.Address("in"), b.Signed("signed.jsonl", time.Duration(i+1)*time.Hour)}
		b.Fetched()
		notes := runtest.Do(t, job).Notes
		fetched := slices.Sorted(slices.Values(b.Fetched()))
		if got := strings.Join(fetched[:len(fetched)-1], " "); got != step.fetched || !strings.HasPrefix(notes[len(notes)-1], step.status) { // less the one byte that shows a web address's ETag
			t.Errorf("step %d fetched %q: %q", i, got, notes)
		}
		fresh := filepath.Join(t.TempDir(), "fresh.wbs")
		runtest.Do(t, run.Request{Inputs: job.Inputs, Outputs: []string{fresh}, Exclude: []string{"out.wbs"}})
		if got, _ := b.Get("in/out.wbs"); got != runtest.ReadFile(t, fresh) {
			t.Errorf("step %d: the job's summary is not that of a run from nothing", i)
		}
	}
}

func TestWrongAddressesAreRefusedBeforeTheWork(t *testing.T) {
	b := objectstest.Start(t)
	book := b.Put("books/a.txt", []byte("some words"))
	b.Put("books/b.txt", []byte("more words"))
	signed := b.Signed("books/a.txt", time.Hour)
	for mention, request := range map[string]run.Request{
		"is an input":           {Command: "words", Inputs: []string{book}, Outputs: []string{book}},
		"both an output":        {Command: "words", Inputs: []string{b.Address("books")}, Outputs: []string{book}},
		"no such bucket":        {Inputs: []string{"missing.txt"}, Outputs: []string{"s3://missing/a.tsv"}},
		"add the object's name": {Inputs: []string{book}, Outputs: []string{b.Address("")}},
		"is s3://BUCKET/KEY":    {Inputs: []string{book}, Outputs: []string{signed}},
		"only inputs":           {Inputs: []string{book}, Settings: pipeline.Settings{Words: signed}},
		"cannot be followed":    {Command: "watch", Inputs: []string{signed}, Settings: pipeline.Settings{State: t.TempDir()}},
	} {
		if _, err := run.Do(t.Context(), request); err == nil || !strings.Contains(err.Error(), mention) || strings.Contains(err.Error(), "X-Amz") {
			t.Errorf("got %v, want %q", err, mention)
		}
	}
	if content, _ := b.Get("books/a.txt"); content != "some words" {
		t.Errorf("the input is now %q", content)
	}
}

func TestWatchWritesToAnObject(t *testing.T) {
	b := objectstest.Start(t)
	posts := runtest.WriteFile(t, filepath.Join(t.TempDir(), "posts.jsonl"), string(asJSONLines(storedPosts(t, 0, 300))))
	runtest.Do(t, run.Request{Command: "watch", Inputs: []string{posts}, Outputs: []string{b.Address("live.tsv")}, State: t.TempDir(), Once: true})
	if table, _ := b.Get("live.tsv"); !strings.Contains(table, "\nthe\t") {
		t.Errorf("got %q", table)
	}
}
