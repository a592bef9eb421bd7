package run_test

import (
	"errors"
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"wordburst/internal/broker/brokertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
	"wordburst/pipeline"
	"wordburst/pipeline/run"
	"wordburst/source/files"
)

type settings = pipeline.Settings

const mailbox = `From a@example.org Mon Jan  1 00:00:00 2001
From: a@example.org
Message-ID: <1@example.org>

green tea

From b@example.org Mon Jan  1 01:00:00 2001
From: b@example.org
Message-ID: <2@example.org>
In-Reply-To: <1@example.org>

> green tea
black tea

`

// folderOf takes names and contents by turns.
func folderOf(t *testing.T, files ...string) string {
	folder := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(folder, pair[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		runtest.WriteFile(t, path, pair[1])
	}
	return folder
}

func TestZeroOptionsAreTheCommandsDefaults(t *testing.T) {
	folder := folderOf(t, "list.mbox", mailbox)
	set, err := files.Open(t.Context(), []string{folder}, files.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	src := set.Source(set.Files...)
	defer src.Close()
	corpus, err := pipeline.Open(t.Context(), src, pipeline.Options{Collation: "random-words"})
	if err != nil {
		t.Fatal(err)
	}
	defer corpus.Close()
	got, err := corpus.Summarise(t.Context(), 1)
	want := runtest.Do(t, run.Request{Inputs: []string{folder}, MinCount: 1, Diagnostics: true, Collation: "random-words"}).Summary
	if err != nil || got.Length != 4 || *corpus.Options().Seed != 1 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
}

func TestAZeroThatIsGivenIsNoDefault(t *testing.T) {
	beta := func(s settings) string { return runtest.Rows(t, "analyze", corpustest.Opticks(t), s)[50]["beta"] }
	if byDefault := beta(settings{}); beta(settings{Cutoff: 50}) != byDefault || beta(settings{Given: pipeline.Given{"Cutoff": pipeline.ByCaller}}) == byDefault {
		t.Error("the cutoff is not 50 by default, or cannot be 0")
	}
}

func TestASettingThatCannotBeHeededIsRefused(t *testing.T) {
	folder := folderOf(t, "list.mbox", mailbox, "book.txt", "green tea")
	list, book, summary := filepath.Join(folder, "list.mbox"), filepath.Join(folder, "book.txt"), filepath.Join(folder, "k.wbs")
	runtest.Do(t, run.Request{Inputs: []string{list}, Outputs: []string{summary}, Quotes: "keep", MinPosts: 1})
	shared := func(name string) pipeline.Given { return pipeline.Given{name: pipeline.ByConfig} }
	for _, c := range []struct {
		command, input string
		settings
		refusal string
	}{
		{"analyze", summary, settings{}, ""},
		{"analyze", summary, settings{Quotes: "keep", MinPosts: 1}, ""},
		{"analyze", summary, settings{Quotes: "drop"}, "made with --quotes=keep"},
		{"analyze", summary, settings{MinPosts: 2}, "made with --min-posts=1"},
		{"analyze", summary, settings{MinPosts: 2, Given: shared("MinPosts")}, "made with --min-posts=1"},
		{"analyze", summary, settings{Encoding: "latin1"}, "--encoding needs the text"},
		{"analyze", book, settings{Quotes: "drop"}, "--quotes needs an archive"},
		{"analyze", book, settings{Quotes: "keep", Given: shared("Quotes")}, ""},
		{"analyze", book, settings{Where: []string{"a=b"}, Given: shared("Where")}, "--where needs an archive"},
		{"analyze", book, settings{Collation: "random-words", Seed: 2}, ""},
		{"analyze", book, settings{Seed: 2}, "--seed needs"},
		{"analyze", book, settings{KafkaTLS: true}, "--kafka-tls needs"},
		{"analyze", book, settings{Table: "pairs"}, "--table must be one of"},
		{"analyze", summary, settings{Repeats: "drop"}, "made with --repeats=keep"},
		{"publish", list, settings{Numbers: true}, "does not take the setting Numbers"},
	} {
		_, err := run.Do(t.Context(), run.Request{Command: c.command, Inputs: []string{c.input}, Settings: c.settings})
		if _, isUsage := errors.AsType[pipeline.UsageError](err); isUsage != (c.refusal != "") || isUsage != (err != nil) || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s %s: got %v, want %q", c.command, c.input, err, c.refusal)
		}
	}
}

func TestNoOutputBecomesAnInputOfItsFolder(t *testing.T) {
	const posts = "../study/testdata/oracle/posts.jsonl.gz"
	folder, one := folderOf(t, "book.txt", "green tea"), runtest.WordList(t, "ba")
	requests := []run.Request{
		{Command: "keywords"}, {Command: "phrases"}, {Command: "trends"}, {Command: "bursts"}, {Command: "simulate", Beta: []float64{1}, MeanTau: []float64{5}},
		{Columns: []string{"r2"}}, {By: "year"}, {By: "year", Table: "figures"},
	}
	for _, command := range run.Commands[:7] {
		for _, field := range command.Fields() {
			for table := range strings.SplitSeq(field.Tag.Get("enum"), ",") {
				if field.Name == "Table" {
					s := map[string]settings{"analyze": {Words: one}, "classes": {Lexicon: "../study/testdata/oracle/lexicon.tsv"}, "compare": {By: "halves"}}[command.Name]
					s.Table = table
					requests = append(requests, run.Request{Command: command.Name, Term: "ba", Settings: s})
				}
			}
		}
	}
	for i, request := range requests {
		name := filepath.Join(folder, fmt.Sprint(i))
		request.Outputs, request.Stats = []string{name + ".tsv", name + ".csv", name + ".jsonl", name + ".parquet"}, name+".json"
		if request.Command != "simulate" {
			request.Inputs, request.Repeats = []string{posts}, "keep"
		}
		runtest.Do(t, request)
	}
	runtest.Do(t, run.Request{Command: "plot", Figure: "scatter", Inputs: []string{posts}, Outputs: []string{filepath.Join(folder, "scatter.svg")}, Repeats: "keep"})
	runtest.Do(t, run.Request{Command: "report", Inputs: []string{posts}, Outputs: []string{filepath.Join(folder, "report.html")}})
	got := runtest.Do(t, run.Request{Inputs: []string{folder}})
	if got.Summary.Length != 2 || len(requests) != 29 {
		t.Errorf("%d words after %d requests, want 2 after 29", got.Summary.Length, len(requests))
	}
	for _, skipped := range got.Skipped {
		if skipped.Reason != "wordburst's own output" && filepath.Ext(skipped.File) != ".parquet" {
			t.Errorf("%+v", skipped)
		}
	}
}

func TestAProgramOutsideTheCheckoutAnalysesMailAndATopic(t *testing.T) {
	corpustest.Long(t)
	root, _ := filepath.Abs("../..")
	program := strings.NewReplacer("package run_test", "package main", "func Example", "func main", "500", "1").Replace(runtest.ReadFile(t, "example_test.go"))
	topic := brokertest.Start(t).NewAddress().String()
	folder := folderOf(t, "archive/list.mbox", mailbox, "mail/main.go", program, "topic/main.go", strings.Replace(program, "archive/", topic, 1),
		"go.sum", runtest.ReadFile(t, "../../go.sum"),
		"go.mod", strings.Replace(runtest.ReadFile(t, "../../go.mod"), "module wordburst", "module outside", 1)+fmt.Sprintf("require wordburst v0.0.0\nreplace wordburst => %q\n", root))
	runtest.Do(t, run.Request{Command: "publish", Inputs: []string{filepath.Join(folder, "archive")}, To: topic})
	for _, name := range []string{"./mail", "./topic"} {
		command := exec.Command("go", "run", name)
		command.Dir = folder
		printed, err := command.CombinedOutput()
		if string(printed) != "3 words, from 2 posts\n" || !strings.HasPrefix(runtest.ReadFile(t, filepath.Join(folder, "beta.parquet")), "PAR1") {
			t.Errorf("%s: %s (%v)", name, printed, err)
		}
	}
}

func TestNoPublicSignatureHasAnInternalType(t *testing.T) {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "wordburst/source/...", "wordburst/pipeline/...", "wordburst/sink/...")
	if err != nil || len(all) < 20 {
		t.Fatal(len(all), err)
	}
	for _, p := range all {
		for _, name := range p.Types.Scope().Names() {
			for _, object := range shownBy(p.Types.Scope().Lookup(name)) {
				if object.Exported() && strings.Contains(object.Type().String(), "wordburst/internal/") {
					t.Error(object)
				}
			}
		}
	}
}

// shownBy returns a declaration, with its fields and methods if it is an exported type.
func shownBy(object types.Object) []types.Object {
	shown := []types.Object{object}
	if named, ok := object.Type().(*types.Named); ok && object.Exported() {
		for method := range named.Methods() {
			shown = append(shown, method)
		}
		if fields, ok := named.Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				shown = append(shown, field)
			}
		}
	}
	return shown
}
