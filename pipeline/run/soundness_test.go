package run_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
	"wordburst/pipeline/run"
	"wordburst/pipeline/token"
)

// prose returns so many words of Opticks, from the n-th such stretch on.
func prose(t *testing.T, words int) func(n int) string {
	all := token.Rules{}.Words([]byte(runtest.ReadFile(t, corpustest.Opticks(t))))
	return func(n int) string { return strings.Join(all[n*words:][:words], " ") }
}

func lines(from, to int, line func(i int) string) string {
	var text strings.Builder
	for i := from; i < to; i++ {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

func mail(i int, header, body string) string {
	return fmt.Sprintf("From a@example.org Mon Jan  1 00:00:00 2001\nMessage-ID: <%d@example.org>\nSubject: number %[1]d\n%s\n%s\n", i, header, body)
}

func TestCountsThatWouldMisleadAreRefusedWithAWayOn(t *testing.T) {
	text := prose(t, 50)
	export := func(name string, first int) string {
		return lines(1, 30, func(i int) string {
			return fmt.Sprintf(`{"id":%d,"thread":%d,"author":"%s","text":%q}`, i, i/3, name, text(first+i))
		})
	}
	for name, c := range map[string]struct {
		files   []string
		refusal string
		wayOn   settings
		posts   int64
	}{
		"announcements": {
			[]string{"a.mbox", lines(0, 40, func(i int) string { return mail(i, "", text(i)) }) + mail(40, "In-Reply-To: <0@example.org>\n", "thanks")},
			"--min-posts 1", settings{MinPosts: 1}, 41,
		},
		"no charset": {
			[]string{"a.mbox", lines(0, 40, func(i int) string { return mail(i, "In-Reply-To: <x@example.org>\n", text(i)+" d\xe9j\xe0 pass\xe9") })},
			"--encoding", settings{Encoding: "latin1"}, 40,
		},
		"two exports": {[]string{"a.jsonl", export("ann", 0), "b.jsonl", export("bob", 100)}, "--ids per-file", settings{IDs: "per-file"}, 58},
		"Thai": {
			[]string{"a.jsonl", lines(0, 40, func(i int) string {
				return fmt.Sprintf(`{"text":"ภาษาไทยไม่มีช่องว่าง%c"}`, 'ก'+i)
			})},
			"--tokens whitespace", settings{Tokens: "whitespace"}, 40,
		},
	} {
		request := run.Request{Inputs: []string{folderOf(t, c.files...)}}
		if _, err := run.Do(t.Context(), request); !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
		request.Settings = c.wayOn
		if got := runtest.Do(t, request).Account; got.PostsUsed != c.posts || name == "two exports" && got.Threads != 20 {
			t.Errorf("%s: %+v, want %d posts", name, got.PostAccount, c.posts)
		}
		request.Settings, request.Outputs = settings{}, []string{filepath.Join(t.TempDir(), "part.wbs")}
		if name != "two exports" && !strings.Contains(strings.Join(runtest.Do(t, request).Notes, "\n"), c.refusal) {
			t.Errorf("%s: a part of a larger run gets no warning", name)
		}
	}
}

func TestEditedCopiesAreNoClash(t *testing.T) {
	text := prose(t, 50)
	export := func(first int) string {
		return lines(1, 30, func(i int) string {
			return fmt.Sprintf(`{"id":%d,"time":1000000%03[1]d,"author":"ann","text":%q}`, i, text(first+i))
		})
	}
	if got := runtest.Do(t, run.Request{Inputs: []string{folderOf(t, "a.jsonl", export(0), "b.jsonl", export(100))}}).Account; got.PostsUsed != 29 {
		t.Errorf("%+v", got.PostAccount)
	}
}

func TestANovelInRowsOfOneDateKeepsItsOrder(t *testing.T) {
	text := prose(t, 7)
	rows := lines(0, 3000, func(i int) string { return fmt.Sprintf(`{"time":"2008-09-26","text":%q}`, text(i)) }) + strings.Repeat(`{"time":"2008-09-26","text":"yes"}`+"\n", 2)
	folder := folderOf(t, "rows/a.jsonl", rows, "rows/copy.jsonl", rows, "book.txt", lines(0, 3000, text)+"yes yes")
	want := fmt.Sprint(runtest.Do(t, run.Request{Inputs: []string{filepath.Join(folder, "book.txt")}, MinCount: 1}).Table)
	batch, live := both(t, filepath.Join(folder, "rows"), settings{})
	if fmt.Sprint(batch.Table) != want || fmt.Sprint(live.Table) != want {
		t.Errorf("the rows give other tables than the text: %+v, %+v", batch.Account.PostAccount, live.Account.PostAccount)
	}
}

func TestSummariesThatSharePostsDoNotJoin(t *testing.T) {
	text, folder := prose(t, 10), t.TempDir()
	part := func(from, to int) string {
		posts := lines(from, to, func(i int) string { return fmt.Sprintf(`{"id":%d,"time":10000%05[1]d,"text":%q}`, i, text(i)) })
		path := filepath.Join(folder, fmt.Sprint(from, ".wbs"))
		runtest.Do(t, run.Request{Inputs: []string{folderOf(t, "posts.jsonl", posts)}, Outputs: []string{path}})
		return path
	}
	first := part(0, 4000)
	runtest.Do(t, run.Request{Inputs: []string{first, part(3990, 8000)}})
	if _, err := run.Do(t.Context(), run.Request{Inputs: []string{first, part(3000, 7000)}}); !strings.Contains(fmt.Sprint(err), "of their posts, which would count twice") {
		t.Error(err)
	}
}

func TestAWordOfOnePartOfTheTextIsConfined(t *testing.T) {
	text := prose(t, 150)
	book := lines(0, 600, func(i int) string { return text(i) + strings.Repeat(" zebra", max(0, min(250-i, i*i%7-1))) })
	path := filepath.Join(folderOf(t, "book.txt", book), "book.txt")
	rows := runtest.Rows(t, "analyze", path, settings{Word: []string{"zebra", "also"}, Cutoff: 10})
	for _, row := range rows {
		if (row["fit"] == "confined") != (row["word"] == "zebra") || len(rows) != 2 {
			t.Errorf("%v", row)
		}
	}
}

func TestAListOfWordsHasOneEntryOnEachLine(t *testing.T) {
	got := runtest.Do(t, run.Request{Inputs: []string{corpustest.Opticks(t)}, Words: runtest.WordList(t, "Prism\r\nlight glass\r\nlme4\r\nrays 95\r\n")})
	if notes := strings.Join(got.Notes, "\n"); !slices.Equal(got.Table[0].Texts, []string{"prism"}) || !strings.Contains(notes, "lme4") || !strings.Contains(notes, "light glass") {
		t.Errorf("the rows are %q, and the notes %q", got.Table[0].Texts, notes)
	}
}

func TestOtherLanguagesAreNamed(t *testing.T) {
	books := corpustest.Dir(t, "books")
	_, err := run.Do(t.Context(), run.Request{Command: "classes", Inputs: []string{filepath.Join(books, "de-effi-briest.latin1.txt")}, Encoding: "latin1"})
	if !strings.Contains(fmt.Sprint(err), "--lexicon") {
		t.Errorf("classes in German: %v", err)
	}
	if notes := runtest.Do(t, run.Request{Inputs: []string{filepath.Join(books, "zh-hong-lou-meng.txt")}}).Notes; !strings.Contains(notes[0], "Each Han letter") {
		t.Errorf("Chinese: %q", notes)
	}
}

func TestHalvesOfRealArchivesAgreeWithinTheirErrors(t *testing.T) {
	for _, name := range []string{"comp.lang.cobol", "r-devel"} {
		var agree, differ float64
		rows := runtest.Rows(t, "compare", corpustest.Dir(t, name), settings{By: "halves"})
		for _, row := range rows {
			if runtest.Cell(row, "difference_lo")*runtest.Cell(row, "difference_hi") < 0 {
				agree += 1 / float64(len(rows))
			} else if row["differs"] == "yes" {
				differ += 1 / float64(len(rows))
			}
		}
		if agree < 0.92 || agree > 0.98 || differ > 0.02 {
			t.Errorf("%s: %.3f of the words agree, and %.3f differ", name, agree, differ)
		}
	}
}

func TestEnglishWithManyRareWordsHasClasses(t *testing.T) {
	got := runtest.Rows(t, "classes", corpustest.Opticks(t), settings{MinCount: 1, Table: "figures"})[0]
	if runtest.Cell(got, "unlisted") < runtest.Cell(got, "labelled")+runtest.Cell(got, "unfitted") {
		t.Errorf("most of its words are in the lexicon, so this shows nothing: %v", got)
	}
}
