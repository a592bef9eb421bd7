package run_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
	"wordburst/pipeline/run"
)

func TestLemmasCountAsATextOfLemmasDoes(t *testing.T) {
	book := corpustest.Opticks(t)
	rewritten := regexp.MustCompile(`(?i)([^-'\w])(rays|ray)([^-'\w])`).ReplaceAllString(runtest.ReadFile(t, book), "${1}radius$3")
	plain := textFile(t, "plain.txt", rewritten)
	for _, table := range []string{"Rays,radius\nray,radius\n", "\uFEFFlemma\tform\r\nradius\trays\r\nradius\tray\r\n"} {
		lemmas := textFile(t, "lemmas.csv", table)
		for _, command := range []string{"analyze", "keywords", "phrases"} {
			runtest.ExpectCells(t, runtest.Rows(t, command, book, settings{Lemmas: lemmas}), runtest.Rows(t, command, plain, settings{}))
		}
		runtest.ExpectCells(t, runtest.Rows(t, "analyze", book, settings{Lemmas: lemmas, Word: []string{"the rays"}}),
			runtest.Rows(t, "analyze", plain, settings{Word: []string{"the radius"}}))
	}
}

func TestAJobFollowsItsLemmas(t *testing.T) {
	posts := textFile(t, "posts.jsonl", `{"id":"1","text":"went gone go"}`+"\n")
	lemmas, state, out := textFile(t, "lemmas.csv", ""), t.TempDir(), filepath.Join(t.TempDir(), "out.tsv")
	for _, step := range [][2]string{{"went,go\n", "2"}, {"went,go\ngone,go\n", "3"}} {
		runtest.WriteFile(t, lemmas, step[0])
		runtest.Do(t, run.Request{Command: "run", Inputs: []string{posts}, Outputs: []string{out}, Lemmas: lemmas, State: state, MinCount: 2})
		runtest.ExpectCells(t, runtest.ParseTable(runtest.ReadFile(t, out)), rows{{"word": "go", "count": step[1]}})
	}
}

func TestASummaryOfLemmasPassesForNoOther(t *testing.T) {
	text, ours, others := textFile(t, "a.txt", "went gone go"), textFile(t, "a.csv", "went,go"), textFile(t, "b.csv", "gone,go")
	summary := func(lemmas string) string {
		path := filepath.Join(t.TempDir(), "a.wbs")
		runtest.Do(t, run.Request{Inputs: []string{text}, Outputs: []string{path}, Lemmas: lemmas})
		return path
	}
	with, without := summary(ours), summary("")
	for i, request := range []run.Request{
		{Inputs: []string{with, without}},
		{Inputs: []string{with, summary(others)}},
		{Inputs: []string{with, text}, Command: "compare"},
		{Inputs: []string{without}, Lemmas: ours},
		{Inputs: []string{with}, Lemmas: others},
		{Inputs: []string{text}, Lemmas: textFile(t, "backwards.csv", "go,went\ngo,gone")},
		{Inputs: []string{text}, Lemmas: textFile(t, "spaced.csv", "went go\ngone go")},
	} {
		if _, err := run.Do(t.Context(), request); err == nil || !strings.Contains(err.Error(), "lemmas") {
			t.Errorf("request %d: %v", i, err)
		}
	}
	runtest.ExpectCells(t, runtest.Rows(t, "analyze", with, settings{Lemmas: ours, Word: []string{"went"}}), rows{{"word": "go", "count": "2"}})
	if notes := strings.Join(runtest.Do(t, run.Request{Inputs: []string{with}}).Notes, "\n"); !strings.Contains(notes, "its words are lemmas") {
		t.Errorf("no note of the lemmas in %q", notes)
	}
}
