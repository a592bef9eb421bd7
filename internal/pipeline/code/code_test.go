package code

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"wordburst/internal/corpustest"
	"wordburst/pipeline/token"
)

func split(text string) (prose, code string) {
	p, c := new(Splitter).Split(nil, nil, []byte(text))
	return string(p), string(c)
}

// shareOfCode pastes a text into mails, 40 lines to each, and returns the share of its words that go.
func shareOfCode(t *testing.T, text string) float64 {
	const before, after = "Here is what I have so far, if you would care to look:\n\n", "\nDoes any of that look wrong to you?\n"
	var gone, all int
	for lines := range slices.Chunk(slices.Collect(strings.Lines(text)), 40) {
		pasted := strings.Join(lines, "")
		prose, code := split(before + pasted + after)
		if !strings.HasPrefix(prose, strings.TrimSpace(before)) || !strings.HasSuffix(prose, after[1:]) {
			t.Fatalf("a sentence was lost around:\n%s", pasted)
		}
		gone, all = gone+len(token.Rules{}.Words([]byte(code))), all+len(token.Rules{}.Words([]byte(pasted)))
	}
	return float64(gone) / float64(all)
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestGosOwnSourcesGo(t *testing.T) {
	comments, root := regexp.MustCompile(`(?m)^\s*//.*\n|//.*|(?s)/\*.*?\*/`), filepath.Dir(filepath.Dir(corpustest.Opticks(t)))
	for _, pattern := range []string{"[a-n]*/*.go", "runtime/cgo/*.c", "runtime/*64.s"} {
		paths, _ := filepath.Glob(filepath.Join(root, pattern))
		var text strings.Builder
		for _, path := range paths {
			text.WriteString(comments.ReplaceAllString(read(t, path), ""))
		}
		if share := shareOfCode(t, text.String()); !(share >= 0.9) {
			t.Errorf("%s: %.3f of the words go, want 0.9", pattern, share)
		} else {
			t.Logf("%s: %.3f", pattern, share)
		}
	}
}

func TestASessionOfRGoes(t *testing.T) {
	if share := shareOfCode(t, read(t, "testdata/session.Rout")); share < 0.9 {
		t.Errorf("%.3f of the words go, want 0.9", share)
	} else {
		t.Log(share)
	}
}

func TestNovelsVerseAndListsStay(t *testing.T) {
	books := corpustest.Dir(t, "books")
	german, _ := charmap.ISO8859_1.NewDecoder().String(read(t, filepath.Join(books, "de-effi-briest.latin1.txt")))
	texts := map[string]string{"German": german}
	for _, name := range []string{"war-and-peace", "pride-and-prejudice", "ru-moskovia", "zh-hong-lou-meng"} {
		texts[name] = read(t, filepath.Join(books, name+".txt"))
	}
	// A novel's clauses, one to a line, are as short as verse and as items.
	clauses := regexp.MustCompile(`[^,;.!?]+[,;.!?]+["”]?`).FindAllString(strings.Join(strings.Fields(texts["pride-and-prejudice"]), " "), -1)
	for name, margin := range map[string]string{"verse": "", "indented verse": "   ", "dashes": "-", "stars": "  *", "numbers": " 12."} {
		texts[name] = margin + strings.Join(clauses, "\n"+margin) + "\n"
	}
	for name, text := range texts {
		if share := shareOfCode(t, text); share > 0.005 {
			t.Errorf("%s: %.4f of the words go, want at most 0.005", name, share)
		} else {
			t.Logf("%s: %.4f", name, share)
		}
	}
}

func TestANameInASentenceStaysAndAListingGoes(t *testing.T) {
	for text, want := range map[string]string{
		"I call read.table() with sep=\";\" and then it stops.\n": "",
		"x = 5\n": "",
		"Like so:\nif done\n  perform wrap-up\nend-if\n":                                                                     "perform wrap-up end-if",
		"We want it\n  well-made and cheap,\n  second-hand or new,\n":                                                        "",
		"THIS IS NOT FUNNY AND I WANT\nMY MONEY BACK NOW\n":                                                                  "",
		"Try this:\n    MOVE ZERO TO WS-COUNT\n    PERFORM READ-FILE\n    STOP RUN.\nGood luck\n":                            "move zero to ws-count perform read-file stop run",
		"It lists\n-rw-r--r--  1 ann  staff   120 Jan  3 10:00 notes.txt\ndrwxr-xr-x  2 ann  staff    64 Jan  3 10:01 old\n": "rw-r r ann staff jan notes txt drwxr-xr-x ann staff jan old",
	} {
		if _, code := split(text); strings.Join(token.Rules{}.Words([]byte(code)), " ") != want {
			t.Errorf("of %q, the code is %q", text, code)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("Try:\n\tx := f(a.b, \"c d\")\n\ty[i]--\nThanks -.\n")
	f.Fuzz(func(t *testing.T, text string) {
		prose, code := split(text)
		if got, want := len(strings.Fields(prose))+len(strings.Fields(code)), len(strings.Fields(text)); got != want {
			t.Errorf("%d fields of %d", got, want)
		}
	})
}

func TestALogInPlainWordsGoesAndVerseStays(t *testing.T) {
	const start = "checking for the bison tool... no\nchecking for the yacc tool... no\n"
	const more = "checking whether the links work... yes\nchecking for a good install... yes\n"
	verse := strings.Repeat("Blessed are those who wait for the pears,\n", 6)
	if _, code := new(Splitter).Split(nil, nil, []byte(start+more+verse)); string(code) != more {
		t.Errorf("the code is %q", code)
	}
}
