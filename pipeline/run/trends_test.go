package run_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
	"wordburst/pipeline/run"
)

func startOf(year int) int64 { return time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC).Unix() }

// yearly returns four years of 200 threads, each of one post with 100 words and what extra adds.
func yearly(t *testing.T, extra func(year, thread int) (text, author string)) string {
	random := rand.New(rand.NewPCG(4, 4))
	var lines strings.Builder
	for n := range 800 {
		year, thread := 2001+n/200, n%200
		text, author := extra(year, thread)
		fmt.Fprintf(&lines, `{"id":"p%d","thread":"t%d","time":%d,"author":%q,"text":%q}`+"\n",
			n, n, startOf(year)+int64(thread), cmp.Or(author, fmt.Sprint("a", random.IntN(150))), text+filler(random, 100-len(strings.Fields(text))))
	}
	return textFile(t, "posts.jsonl", lines.String())
}

func TestTrendsAreSharedChangesAndNotOneThreadOrAuthor(t *testing.T) {
	posts := yearly(t, func(year, thread int) (text, author string) {
		if thread < map[int]int{2001: 10, 2002: 80, 2003: 80, 2004: 10}[year] {
			text += "fashion "
		}
		if thread%5 == 0 && year == 2003 {
			text += "comet "
		}
		if thread == 7 && year == 2002 {
			text += strings.Repeat("quarrel ", 80)
		}
		if thread >= 160 && year == 2004 {
			text, author = text+"hobby ", "one"
		}
		return text, author
	})
	runtest.ExpectCells(t, runtest.Rows(t, "trends", posts, settings{Repeats: "keep"}), rows{
		{"word": "fashion", "change": "rose", "period_a": "2001", "period_b": "2002", "count_a": "10", "rate_a": "500", "rate_b": "4000"},
		// All 40 uses fall in one of three equal years. Each of 200 threads would have one by chance 1 − exp(−0.2).
		{"word": "comet", "change": "arrived", "period_b": "2003", "rate_b": "2000", "d_threads_b": fmt.Sprint(0.2 / (1 - math.Exp(-0.2)))},
		{"word": "fashion", "change": "fell", "period_b": "2004"},
		{"word": "comet", "change": "vanished", "period_b": "2004", "count_b": "0"},
	})
}

func TestCompareSetsEachYearAgainstTheOneBefore(t *testing.T) {
	const posts = "../study/testdata/oracle/posts.jsonl.gz"
	s := settings{By: "year", MinCount: 150, Repeats: "keep"}
	betas := map[string]map[string]float64{}
	for _, row := range runtest.Rows(t, "analyze", posts, s) {
		if betas[row["slice"]] == nil {
			betas[row["slice"]] = map[string]float64{}
		}
		if row["fit"] != "none" {
			betas[row["slice"]][row["word"]] = runtest.Cell(row, "beta")
		}
	}
	var want rows
	years := slices.Sorted(maps.Keys(betas))
	for i := 1; i < len(years); i++ {
		var shared []float64
		for word, beta := range betas[years[i]] {
			if _, inBoth := betas[years[i-1]][word]; inBoth {
				shared = append(shared, beta)
			}
		}
		slices.Sort(shared)
		row := map[string]string{"corpus_a": years[i-1], "corpus_b": years[i], "shared": fmt.Sprint(len(shared))}
		if n := len(shared); n > 0 {
			row["beta_median_b"] = fmt.Sprint((shared[n/2] + shared[(n-1)/2]) / 2)
		}
		want = append(want, row)
	}
	s.Table = "pairs"
	runtest.ExpectCells(t, runtest.Rows(t, "compare", posts, s), want)
	if len(want) < 2 {
		t.Errorf("%d pairs cannot tell neighbours from the first", len(want))
	}
}

func TestTrendsFindRealArrivalsAndFalls(t *testing.T) {
	for corpus, want := range map[string][]string{"r-devel": {"altrep arrived"}, "comp.lang.cobol": {"merant arrived", "merant rose", "merant fell"}} {
		var got []string
		for _, row := range runtest.Rows(t, "trends", corpustest.Dir(t, corpus), settings{}) {
			got = append(got, row["word"]+" "+row["change"])
		}
		for _, change := range want {
			if !slices.Contains(got, change) {
				t.Errorf("%s lacks %q", corpus, change)
			}
		}
	}
}

func TestThreadsDealtAtRandomHaveNoTrends(t *testing.T) {
	cleaned := filepath.Join(t.TempDir(), "posts.jsonl")
	runtest.Do(t, run.Request{Command: "words", Inputs: []string{corpustest.Dir(t, "r-devel")}, Outputs: []string{cleaned}, Posts: true})
	random, years := rand.New(rand.NewPCG(5, 5)), map[string]int{}
	var dealt strings.Builder
	for line := range strings.Lines(runtest.ReadFile(t, cleaned)) {
		var post struct{ ID, Thread, Author, Words string }
		if err := json.Unmarshal([]byte(line), &post); err != nil {
			t.Fatal(err)
		} else if years[post.Thread] == 0 {
			years[post.Thread] = 2001 + random.IntN(1+random.IntN(20)) // years of very unequal size
		}
		_ = json.NewEncoder(&dealt).Encode(map[string]any{"id": post.ID, "thread": post.Thread, "author": post.Author, "time": startOf(years[post.Thread]), "text": post.Words})
	}
	result := runtest.Do(t, run.Request{Command: "trends", Inputs: []string{textFile(t, "dealt.jsonl", dealt.String())}, Code: "keep", Repeats: "keep"})
	t.Logf("%d changes among %d words", result.Table.Len(), len(result.Summary.Words))
	if 1000*result.Table.Len() > len(result.Summary.Words) {
		t.Error("more than one word in a thousand is flagged")
	}
}

func TestShuffledWordsAreDisseminatedAsByChance(t *testing.T) {
	all := runtest.Rows(t, "analyze", corpustest.Dir(t, "r-devel"), settings{Collation: "random-words", MinCount: 20, Columns: []string{"d_authors", "d_threads"}})
	for _, name := range []string{"d_authors", "d_threads"} {
		var mean float64
		for _, row := range all {
			mean += runtest.Cell(row, name) / float64(len(all))
		}
		t.Logf("%s averages %.4f", name, mean)
		if !(math.Abs(mean-1) <= 0.02) {
			t.Errorf("%s is not near 1", name)
		}
	}
}
