package run_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/runtest"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/run"
)

func spellNumber(n uint64) string {
	return "w" + strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(n))
}

// longTail returns posts and their text. Some posts quote an earlier one, and some common words come only late.
func longTail(random *rand.Rand, posts int) (jsonLines, text string) {
	var lines strings.Builder
	var bodies []string
	zipf := rand.NewZipf(random, 1.15, 1, 1<<24)
	for id := range posts {
		var body strings.Builder
		for range random.IntN(60) {
			body.WriteString(spellNumber(zipf.Uint64()) + []string{" ", " ", " ", ". ", " latecomer ", " wa wb "}[random.IntN(4+2*(2*id/posts))])
		}
		if id%200 < 20 {
			body.WriteString("hot topic. ")
		}
		if id > 0 && random.IntN(10) == 0 {
			body.WriteString(bodies[random.IntN(id)])
		}
		bodies = append(bodies, body.String())
		fmt.Fprintf(&lines, `{"id":"p%d","thread":"t%d","group":"g%d","author":"a%d","time":%d,"text":%q}`+"\n",
			id, id/8+random.IntN(3), zipf.Uint64()%9, random.IntN(30), 1_500_000_000+id*20_000, body.String())
	}
	return lines.String(), strings.Join(bodies, "\n")
}

func TestLittleMemoryForWordsGivesTheSameBytes(t *testing.T) {
	const seed = 21
	random, folder := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
	jsonLines, prose := longTail(random, 900)
	posts, text := runtest.WriteFile(t, filepath.Join(folder, "posts.jsonl"), jsonLines), runtest.WriteFile(t, filepath.Join(folder, "text.txt"), prose)
	lemmas := runtest.WriteFile(t, filepath.Join(folder, "lemmas.tsv"), "latecomer\twb\nwc\tnewcomer\n")
	type settings = pipeline.Settings
	for i, c := range []struct {
		command, input, ending string
		settings
	}{
		{"analyze", text, "tsv", settings{}},
		{"analyze", posts, "tsv", settings{Diagnostics: true}},
		{"analyze", text, "wbs", settings{}},
		{"analyze", posts, "wbs", settings{}},
		{"analyze", posts, "wbs", settings{Collation: collate.IntraThread}},
		{"analyze", text, "tsv", settings{Lemmas: lemmas}},
		{"analyze", text, "tsv", settings{Word: []string{"latecomer", "wa wb", "wcaa"}, Diagnostics: true}},
		{"analyze", posts, "tsv", settings{By: pipeline.ByGroup, Diagnostics: true}},
		{"compare", text, "tsv", settings{By: pipeline.ByHalves, Table: "figures"}},
		{"analyze", posts, "tsv", settings{Collation: collate.RandomWords, DropOutliers: true}},
		{"keywords", posts, "tsv", settings{}},
		{"trends", posts, "tsv", settings{By: pipeline.ByMonth}},
		{"report", posts, "html", settings{}},
		{"phrases", text, "tsv", settings{}},
		{"explain", posts, "tsv", settings{}},
		{"bursts", posts, "tsv", settings{WarmUp: 2000, FalseAlerts: 1000}},
		{"words", posts, "txt", settings{}},
	} {
		var notes string
		output := func(memory pipeline.ByteSize) string {
			path := filepath.Join(t.TempDir(), "out."+c.ending)
			request := run.Request{Command: c.command, Inputs: []string{c.input}, Outputs: []string{path}, Settings: c.settings}
			request.Memory, request.Workers = memory, 1+random.IntN(4)
			if c.command == "explain" {
				request.Term = "latecomer"
			} else if c.command != "bursts" && c.command != "words" {
				request.MinCount = 10
			}
			notes = strings.Join(runtest.Do(t, request).Notes, "\n")
			return runtest.ReadFile(t, path) + notes
		}
		memory := pipeline.ByteSize(256<<10 + random.IntN(256<<10))
		if ample, little := output(0), output(memory); little != ample || strings.Count(ample, "\n") < len(strings.Split(notes, "\n"))+1 {
			t.Errorf("case %d, %s: %d bytes within %d of memory differ from the %d with ample memory", i, c.command, len(little), memory, len(ample))
		}
	}
}

func TestEachGroupGivesWhatItWouldAlone(t *testing.T) {
	jsonLines, _ := longTail(rand.New(rand.NewPCG(22, 0)), 900)
	posts := runtest.WriteFile(t, filepath.Join(t.TempDir(), "posts.jsonl"), jsonLines)
	settings := pipeline.Settings{MinCount: 10, Repeats: "keep", Collation: collate.Arrival, Columns: []string{"memory"}, By: pipeline.ByGroup}
	sliced := map[string][]map[string]string{}
	for _, row := range runtest.Rows(t, "analyze", posts, settings) {
		sliced[row["slice"]] = append(sliced[row["slice"]], row)
	}
	for i := range 9 {
		group := fmt.Sprint("g", i)
		settings.By, settings.Where = "", []string{"group=" + group}
		runtest.ExpectCells(t, sliced[group], runtest.Rows(t, "analyze", posts, settings))
	}
}

func TestTooManyWordsAreRefusedWithTheMemoryNeeded(t *testing.T) {
	var text strings.Builder
	for i := range uint64(270_000) {
		text.WriteString(spellNumber(i) + " and ")
	}
	path := runtest.WriteFile(t, filepath.Join(t.TempDir(), "text.txt"), text.String())
	stored := filepath.Join(t.TempDir(), "text.wbs")
	runtest.Do(t, run.Request{Inputs: []string{path}, Outputs: []string{stored}})
	for _, request := range []run.Request{
		{Inputs: []string{path}, MinCount: 1},
		{Inputs: []string{path}, Collation: collate.RandomWords},
		{Inputs: []string{stored}, Word: []string{"and"}},
	} {
		request.Memory = 1 << 20
		_, err := run.Do(t.Context(), request)
		_, advice, _ := strings.Cut(fmt.Sprint(err), "--memory ")
		size, _, _ := strings.Cut(advice, " ")
		if request.Memory.UnmarshalText([]byte(size)) != nil {
			t.Fatalf("no size in the error %v", err)
		}
		runtest.Do(t, request)
	}
}

func TestAWordIsShuffledAmongManyDistinctOnes(t *testing.T) {
	var text strings.Builder
	for i := range uint64(270_000) {
		text.WriteString(spellNumber(i) + " ")
		if i%10_000 < 1000 && i%10 == 0 {
			text.WriteString("storm ")
		}
	}
	path := runtest.WriteFile(t, filepath.Join(t.TempDir(), "text.txt"), text.String())
	settings := pipeline.Settings{Word: []string{"storm"}, Table: "collations"}
	ample := runtest.Rows(t, "analyze", path, settings)
	if shuffled := ample[1]; shuffled["collation"] != "random-words" || math.Abs(runtest.Cell(shuffled, "beta")-1) > 0.1 || shuffled["mean_tau"] != ample[0]["mean_tau"] {
		t.Errorf("the rows are %v", ample)
	}
	settings.Memory = 8 << 20
	runtest.ExpectCells(t, runtest.Rows(t, "analyze", path, settings), ample)
}
