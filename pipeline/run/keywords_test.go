package run_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
	"wordburst/pipeline"
	"wordburst/pipeline/run"
)

type rows = []map[string]string

func column(all rows, name string) (cells []string) {
	for _, row := range all {
		cells = append(cells, row[name])
	}
	return cells
}

func textFile(t *testing.T, name, content string) string {
	return runtest.WriteFile(t, filepath.Join(t.TempDir(), name), content)
}

// filler returns so many words of a vocabulary of 400, drawn evenly.
func filler(random *rand.Rand, n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = fmt.Sprintf("x%c%c", 'a'+random.IntN(20), 'a'+random.IntN(20))
	}
	return strings.Join(words, " ") + " "
}

func TestAKeywordsScoreIsAsDefined(t *testing.T) {
	// Ten uses side by side in 5,000 words, one of them before punctuation. E₁(0.1) is from Abramowitz and Stegun's table 5.1.
	text := strings.Repeat("zebra ", 9) + "zebra. " + strings.Repeat("xx ", 4990)
	clumping := 1.8229240 - math.Log(4991.0/50)/10 - 0.05
	want := 10 * clumping * 5 * math.Pow(2.0/12, 0.25)
	got := runtest.Rows(t, "keywords", textFile(t, "a.txt", text), settings{})
	runtest.ExpectCells(t, got, rows{{"word": "zebra", "count": "10", "score": fmt.Sprint(want)}})
}

func TestASummaryHasItsTextsKeywords(t *testing.T) {
	book, summary := corpustest.Opticks(t), filepath.Join(t.TempDir(), "book.wbs")
	runtest.Do(t, run.Request{Inputs: []string{book}, Outputs: []string{summary}})
	runtest.ExpectCells(t, runtest.Rows(t, "keywords", summary, settings{}), runtest.Rows(t, "keywords", book, settings{}))
}

func TestTheBestFewAreTheHeadOfTheWholeList(t *testing.T) {
	for command, input := range map[string]string{"keywords": textFile(t, "posts.jsonl", forum()), "phrases": corpustest.Opticks(t)} {
		runtest.ExpectCells(t, runtest.Rows(t, command, input, settings{Top: 2}), runtest.Rows(t, command, input, settings{Top: 1e6})[:2])
	}
}

func TestEachSliceHasItsOwnKeywordsAndPhrases(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	book := func(term string) string {
		return filler(random, 3000) + strings.Repeat(term+", ", 12) + filler(random, 3000)
	}
	folder := folderOf(t, "a.txt", book("striped zebras"), "b.txt", book("spotted leopards"))
	for command, want := range map[string][]string{"keywords": {"striped", "leopards"}, "phrases": {"striped zebras", "spotted leopards"}} {
		result := runtest.Do(t, run.Request{Command: command, Inputs: []string{folder}, By: "file", Top: 1, ExcludeWords: runtest.WordList(t, "zebras")})
		if got := result.Table[1].Texts; !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", command, got, want)
		}
	}
}

// A phrase has the row that one word in place of its first would have.
func TestANamedPhraseIsMeasuredAsAWord(t *testing.T) {
	book := runtest.ReadFile(t, corpustest.Opticks(t))
	marked := regexp.MustCompile(`(?i)\bof(\s+the\s+rays\b[^-'])`).ReplaceAllString(book, "marker$1")
	for _, s := range []settings{{Diagnostics: true}, {By: "halves"}, {Table: "growth"}} {
		s.Word = []string{"marker"}
		want := runtest.Rows(t, "analyze", textFile(t, "marked.txt", marked), s)
		for _, row := range want {
			row["word"] = "of the rays"
		}
		s.Word = []string{"Of the  RAYS"}
		runtest.ExpectCells(t, runtest.Rows(t, "analyze", corpustest.Opticks(t), s), want)
	}
}

func TestPhrasesStayWithinPunctuationPostsAndFiles(t *testing.T) {
	count := func(input, phrase string, s settings) string {
		s.Words, s.MinCount = runtest.WordList(t, phrase+"\nfox"), 1
		got := runtest.Rows(t, "analyze", input, s)
		got = slices.DeleteFunc(got, func(row map[string]string) bool { return row["word"] == "fox" })
		return strings.Join(slices.Concat(column(got, "word"), column(got, "count")), ":")
	}
	text := folderOf(t, "a.txt", "red fox, red\nfox. Red, fox. Mr. Fox 紅狐，紅，狐 red", "b.txt", "fox")
	posts := textFile(t, "posts.jsonl", `{"id":"1","time":1000000000,"text":"red fox red"}`+"\n"+`{"id":"2","time":1000000001,"text":"fox"}`+"\n")
	for got, want := range map[*string]string{
		new(count(text, "red fox", settings{})):                           "red fox:2",
		new(count(text, "Mr. Fox", settings{})):                           "mr. fox:1",
		new(count(text, "紅狐", settings{})):                                "紅狐:1",
		new(count(text, "blue fox", settings{})):                          "",
		new(count(posts, "red fox", settings{})):                          "red fox:1",
		new(count(posts, "red fox", settings{Collation: "intra-thread"})): "red fox:1",
	} {
		if *got != want {
			t.Errorf("%q, want %q", *got, want)
		}
	}
	if got := runtest.Rows(t, "analyze", posts, settings{Word: []string{"red fox"}, Table: "collations"}); len(got) != 6 {
		t.Errorf("%d collations, want 6", len(got))
	}
}

func TestPhrasesAreCountedAlikeInAnyMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var text strings.Builder
	for range 12 { // each part has words of its own, and more runs than a small table holds
		text.WriteString(strings.ReplaceAll(strings.Repeat(filler(random, 4000), 5), "x", filler(random, 1)[:3]))
	}
	input := textFile(t, "a.txt", text.String())
	small := runtest.Rows(t, "phrases", input, settings{Memory: pipeline.ByteSize(1 << 20), Top: 50})
	runtest.ExpectCells(t, small, runtest.Rows(t, "phrases", input, settings{Top: 50}))
	for _, row := range small {
		if want := len(regexp.MustCompile(`\b`+row["phrase"]+`\b`).FindAllString(text.String(), -1)); row["count"] != fmt.Sprint(want) {
			t.Fatalf("%s: count %s, want %d", row["phrase"], row["count"], want)
		}
	}
}

func TestKeywordsAndPhrasesFindTheTermsOfRealIndexes(t *testing.T) {
	folder := corpustest.Dir(t, "indexed")
	score := func(command, name string) float64 {
		table := filepath.Join(t.TempDir(), "best.tsv")
		runtest.Do(t, run.Request{Command: command, Inputs: []string{filepath.Join(folder, name)}, Outputs: []string{table}})
		gold := filepath.Join(folder, strings.TrimSuffix(name, filepath.Ext(name))+".gold")
		scorer := exec.Command("python3", corpustest.Shared(t, "peers/score_keywords.py"), gold, filepath.Join(folder, "stop.txt"))
		scorer.Stdin = strings.NewReader(runtest.ReadFile(t, table))
		printed, err := scorer.Output()
		if errors.Is(err, exec.ErrNotFound) {
			t.Skip("the scorer needs Python")
		}
		return runtest.Cell(map[string]string{"": strings.TrimSpace(string(printed))}, "")
	}
	var words, phrases float64
	for book := range strings.FieldsSeq("agriculture chemistry europe language music origin") {
		words, phrases = words+score("keywords", book+".txt")/6, phrases+score("phrases", book+".txt")/6
	}
	if forum := score("keywords", "beer.jsonl"); !(words >= 0.88 && phrases >= 0.38 && forum >= 0.72) {
		t.Errorf("precision at 50: words %.3f, phrases %.3f, the forum's words %.3f", words, phrases, forum)
	}
}
