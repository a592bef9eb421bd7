package run_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"wordburst/internal/runtest"
	"wordburst/internal/spill"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/run"
)

const littleMemory = 1 << 20

// tangledForum returns a folder of posts with copies, repeats, absent parents, early replies, and a thread in another language.
func tangledForum(t *testing.T, random *rand.Rand) string {
	const posts, start, day = 2500, 1_500_000_000, 86400
	zipf, files := rand.NewZipf(random, 1.3, 2, 60), make([]strings.Builder, 1+random.IntN(3))
	texts, jitter, longest := []string{""}, []int{1, 3 * day}[random.IntN(2)], []int{50, 50, 250}[random.IntN(3)]
	for i := range posts {
		var words []string
		for range random.IntN(longest) {
			words = append(words, fmt.Sprintf("w%c%c", 'a'+zipf.Uint64()%26, 'a'+(zipf.Uint64()+uint64(i/900))%8))
		}
		texts = append(texts, strings.Join(words, " "))
		text, parent := texts[i+1], fmt.Sprintf(`"parent":"p%d",`, i+2-random.IntN(40))
		switch random.IntN(10) {
		case 0:
			text += ". " + texts[random.IntN(i+1)]
		case 1, 2, 3:
			parent = ""
		}
		if i == posts/2 {
			text, parent = strings.Repeat("ein ganz anderer ", 1500), ""
		}
		if i > 2000 && i < 2060 {
			text += " flare up flare"
		}
		line := fmt.Sprintf(`{"id":"p%d",%s"time":%d,"author":"a%d","subject":"s%d","group":"g%d","text":%q}`+"\n",
			i, parent, start+i/3*day+random.IntN(jitter), random.IntN(30), random.IntN(posts), random.IntN(3), text)
		for range 1 + random.IntN(20)/19 {
			files[random.IntN(len(files))].WriteString(line)
		}
	}
	folder := t.TempDir()
	for i := range files {
		runtest.WriteFile(t, filepath.Join(folder, fmt.Sprint(i, ".jsonl")), files[i].String())
	}
	return folder
}

func TestLittleMemoryGivesTheSameBytes(t *testing.T) {
	type settings = pipeline.Settings
	for seed, c := range []struct {
		command, output string
		settings
	}{
		{"analyze", "all.wbs", settings{}},
		{"analyze", "all.tsv", settings{Diagnostics: true, DropOutliers: true}},
		{"analyze", "all.tsv", settings{Diagnostics: true, Collation: collate.IntraThread, MinPosts: 2}},
		{"analyze", "all.tsv", settings{Diagnostics: true, Collation: collate.Arrival}},
		{"analyze", "all.tsv", settings{By: "group", Collation: collate.RandomThreads}},
		{"analyze", "all.tsv", settings{By: "file", Collation: collate.RandomPosts}},
		{"analyze", "all.tsv", settings{By: "halves", Collation: collate.RandomWords}},
		{"words", "posts.jsonl", settings{Posts: true, DropOutliers: true}},
		{"words", "posts.jsonl", settings{Posts: true, Collation: collate.RandomPosts, MinPosts: 3}},
		{"keywords", "all.tsv", settings{}},
		{"phrases", "all.tsv", settings{MinCount: 5}},
		{"trends", "all.tsv", settings{}},
		{"bursts", "all.tsv", settings{WarmUp: 5000}},
		{"explain", "all.tsv", settings{}},
		{"report", "all.html", settings{}},
	} {
		t.Run(fmt.Sprint(c.command, seed), func(t *testing.T) {
			input, output := tangledForum(t, rand.New(rand.NewPCG(uint64(seed), 0))), filepath.Join(t.TempDir(), c.output)
			request := run.Request{Command: c.command, Inputs: []string{input}, Outputs: []string{output}, Settings: c.settings}
			if c.command == "explain" {
				request.Term = "wca"
			}
			ample, want := runtest.Do(t, request), runtest.ReadFile(t, output)
			request.Memory = littleMemory
			little, got := runtest.Do(t, request), runtest.ReadFile(t, output)
			if got != want || !reflect.DeepEqual(little.Account, ample.Account) || !reflect.DeepEqual(little.Notes, ample.Notes) {
				t.Errorf("%d bytes and %v, want %d and %v", len(got), little.Notes, len(want), ample.Notes)
			}
			if c.DropOutliers && len(ample.Account.Outliers) == 0 || ample.Account.RepeatedWords == 0 || strings.Count(want, "\n") < 2 {
				t.Errorf("the forum tests too little: %v", ample.Notes)
			}
			if used := spill.DiskUsed(); used != 0 {
				t.Errorf("%d bytes are still on disk", used)
			}
		})
	}
}

func TestOnlyARunThatDoesNotFitNeedsTheDisk(t *testing.T) {
	input, absent := tangledForum(t, rand.New(rand.NewPCG(1, 1))), filepath.Join(t.TempDir(), "absent")
	request := run.Request{Command: "analyze", Inputs: []string{input}, Outputs: []string{filepath.Join(t.TempDir(), "all.tsv")}}
	t.Setenv("TMPDIR", absent)
	t.Setenv("TMP", absent)
	request.Memory = littleMemory
	if _, err := run.Do(t.Context(), request); err == nil || !strings.Contains(err.Error(), "cannot write temporary data in "+absent) {
		t.Errorf("got %v", err)
	} else if _, err := os.Stat(request.Outputs[0]); err == nil {
		t.Error("the run that failed wrote its output")
	}
	request.Memory = 0
	runtest.Do(t, request)
}
