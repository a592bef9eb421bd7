package run_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"wordburst/internal/broker/brokertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
	"wordburst/pipeline/run"
	"wordburst/pipeline/table"
)

func explain(t *testing.T, word, input string, s settings) *run.Result {
	t.Helper()
	return runtest.Do(t, run.Request{Command: "explain", Term: word, Inputs: []string{input}, Settings: s})
}

func cells(t table.Table, name string) table.Column { return t.Select(name)[0] }

// lineTexts returns each line with its use in brackets.
func lineTexts(uses table.Table) (lines []string) {
	for i, use := range cells(uses, "use").Texts {
		lines = append(lines, cells(uses, "left").Texts[i]+"["+use+"]"+cells(uses, "right").Texts[i])
	}
	return lines
}

func expectLinesAtOffsets(t *testing.T, uses table.Table, content string) {
	t.Helper()
	for i, offset := range cells(uses, "offset").Ints {
		left := cells(uses, "left").Texts[i]
		line := left + cells(uses, "use").Texts[i] + cells(uses, "right").Texts[i]
		if !strings.HasPrefix(content[int(offset)-len(left):], line) || cells(uses, "exact").Texts[i] != "yes" {
			t.Fatalf("%q is not at %d", line, offset)
		}
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	w.Close()
	return packed.String()
}

func TestABooksLinesAreTheBytesAtTheirOffsets(t *testing.T) {
	book := strings.Repeat(runtest.ReadFile(t, corpustest.Opticks(t)), 2) // more than one batch
	var want []int64
	for _, at := range regexp.MustCompile(`(?i)[^-'\pL](prism)(?:[^-'\pL]|--)`).FindAllStringSubmatchIndex(book, -1) {
		want = append(want, int64(at[2]))
	}
	for name, content := range map[string]string{"book.txt": book, "book.txt.gz": gzipped(book)} {
		uses := explain(t, "Prism", textFile(t, name, content), settings{Table: "uses"}).Table
		expectLinesAtOffsets(t, uses, book)
		if got := cells(uses, "offset").Ints; !slices.Equal(got, want) {
			t.Errorf("%s: %d uses at other offsets than the %d that a search finds", name, len(got), len(want))
		}
	}
}

func reply(n int, headers, body string) string {
	return fmt.Sprintf("From a@example.org Mon Jan  1 00:00:0%d 2001\nFrom: a%d@example.org\nDate: 1 Jan 2001 00:00:0%d +0000\nMessage-ID: <%d@x>\n"+
		"References: <0@x>\nSubject: Zebra\n%s\n%s\n\n", n, n, n, n, headers, body)
}

const motto = "one zebra does not make a summer and two of them do not make a zoo\n"

func TestOnlyTheCountedUsesOfMailHaveLines(t *testing.T) {
	mbox := reply(1, "", motto) + reply(2, "", "> A quoted zebra.\n\n"+motto+"My own \"Zebra\", see http://x.org/zebra\nZebra")
	for name, content := range map[string]string{"list.mbox": mbox, "list.mbox.gz": gzipped(mbox)} {
		uses := explain(t, "zebra", textFile(t, name, content), settings{Table: "uses"}).Table
		expectLinesAtOffsets(t, uses, mbox)
		want := []string{strings.Replace(strings.TrimSpace(motto), "zebra", "[zebra]", 1), `My own "[Zebra]", see http://x.org/zebra`, "[Zebra]"}
		if got := lineTexts(uses); !slices.Equal(got, want) {
			t.Errorf("%q, want %q", got, want)
		} else if got, want := cells(uses, "offset").Ints[2], strings.LastIndex(mbox, "Zebra"); int(got) != want {
			t.Errorf("the last use is at %d, want %d", got, want)
		}
	}
}

func TestEncodedMailIsQuotedAsItWasWritten(t *testing.T) {
	first := reply(1, "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n", "Un caf=C3=A9 pour le zebra, s'il vous pla=C3=AEt")
	mbox := first + reply(2, "Content-Transfer-Encoding: base64\n", base64.StdEncoding.EncodeToString([]byte("A packed zebra here")))
	uses := explain(t, "zebra", textFile(t, "list.mbox", mbox), settings{Table: "uses"}).Table
	got := fmt.Sprint(lineTexts(uses), cells(uses, "exact").Texts, cells(uses, "offset").Ints)
	want := fmt.Sprint([]string{"Un café pour le [zebra], s'il vous plaît", "A packed [zebra] here"}, []string{"yes", "no"}, []int{strings.Index(mbox, "zebra"), len(first)})
	if got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

// forum has a zebra now and then, and 60 in the posts from 100 to 119, most of them by one author.
func forum() string {
	random := rand.New(rand.NewPCG(3, 3))
	var lines strings.Builder
	for i := range 400 {
		text, author, subject := filler(random, 50), fmt.Sprint("a", i%20), "Other things"
		if i%40 == 10 && i != 130 && i != 90 {
			text += "A lone zebra."
		} else if i >= 100 && i < 120 {
			for range 3 {
				text += "Zebra stripes! " + filler(random, 4)
			}
			author, subject = []string{"keeper", "keeper", "keeper", "visitor"}[i%4], `At the \u001b[2Jzoo`
		}
		fmt.Fprintf(&lines, `{"id":"p%d","thread":"t%d","time":%d,"author":%q,"subject":"%s","text":%q}`+"\n", i, i/20, 1_000_000_000+i*86400, author, subject, text)
	}
	return lines.String()
}

func TestAStretchSaysWhenWhoAndWithWhat(t *testing.T) {
	posts := textFile(t, "posts.jsonl", forum())
	result := explain(t, "zebra", posts, settings{})
	var got []string
	for _, c := range result.Table.Select("stretch", "uses", "start", "end", "top_subjects", "top_authors") {
		got = append(got, string(c.Append(nil, 1)))
	}
	want := []string{"1", "60", "2001-12-18T01:46:40Z", "2002-01-06T01:46:40Z", "At the  [2Jzoo (60)", "keeper (45); visitor (15)"}
	if !slices.Equal(got, want) || result.Table.Len() != 2 {
		t.Errorf("%d rows, the second %q; want 2, and %q", result.Table.Len(), got, want)
	}
	if companions := cells(result.Table, "companions").Texts[1]; !strings.HasPrefix(companions, "stripes") {
		t.Errorf("the companions are %q", companions)
	}
	if !slices.Contains(result.Notes, "One author has 45 of the 68 uses: keeper") {
		t.Errorf("no word of the one author in %q", result.Notes)
	}
	for _, name := range []string{"zebra", "zebra stripes"} {
		expectLinesAtOffsets(t, explain(t, name, posts, settings{Table: "uses"}).Table, forum())
	}
}

func TestATopicGivesItsFilesLines(t *testing.T) {
	posts, topic := textFile(t, "posts.jsonl", forum()), brokertest.StartFake(t).NewAddress().String()
	runtest.Do(t, run.Request{Command: "publish", Inputs: []string{posts}, To: topic, Partitions: 3})
	got, want := lineTexts(explain(t, "zebra", topic, settings{Table: "uses"}).Table), lineTexts(explain(t, "zebra", posts, settings{Table: "uses"}).Table)
	if !slices.Equal(got, want) || len(got) != 68 {
		t.Errorf("%d lines that differ from the file's %d", len(got), len(want))
	}
}

func TestLinesHoldNoControlCodes(t *testing.T) {
	text := "\x1b]0;title\a before \x1b[31mred\x1b[0m\r\n\u009b fox\u202e after\x07\nl'red fox,red fox"
	uses := explain(t, "red fox", textFile(t, "a.txt", "Some words first.\n"+text), settings{Table: "uses", InputFormat: "text"}).Table
	lines := lineTexts(uses)
	if len(lines) != 2 || lines[1] != "l'red fox,[red fox]" || strings.ContainsFunc(lines[0], func(r rune) bool { return !unicode.IsPrint(r) }) {
		t.Errorf("%q", lines)
	}
}

func TestAnOffsetIntoDecodedTextIsNotCalledExact(t *testing.T) {
	const treebank = "1\tNew York\t_\tPROPN\t_\t_\t0\troot\t_\t_\n2\t12\t_\tNUM\t_\t_\t1\tnummod\t_\t_\n3\tpears\tpear\tNOUN\t_\t_\t1\tobj\t_\t_\n"
	for _, c := range []struct{ content, encoding, exact string }{
		{"<html><body><p>ripe pears</p></body></html>", "", "no"},
		{"caf\xe9 pears", "latin1", "no"},
		{treebank, "", "no"},
		{`[{"text": "ripe pears fall"}, {"text": "so do plums"}]`, "", "no"},
		{"id,text\n1,ripe pears fall\n2,so do plums\n", "", "yes"},
	} {
		input := runtest.WriteFile(t, filepath.Join(t.TempDir(), "input"), c.content)
		uses := explain(t, "pears", input, settings{Table: "uses", Encoding: c.encoding}).Table
		if got := fmt.Sprint(cells(uses, "use").Texts, cells(uses, "exact").Texts); got != "[pears] ["+c.exact+"]" {
			t.Errorf("%q gives %s", c.content, got)
		} else if c.exact == "yes" {
			expectLinesAtOffsets(t, uses, c.content)
		}
	}
}
