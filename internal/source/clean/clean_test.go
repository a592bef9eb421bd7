package clean_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"wordburst/internal/source/clean"
)

// A fixture is a body with a verdict in the first column of each line:
//
//	' '  the author's, always kept
//	'q'  kept only with keepQuotes
//	'x'  always left out
type fixture struct{ name, text string }

func (f fixture) lines(verdicts string) string {
	var text strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(f.text, "\n") + "\n") {
		if line == "\n" {
			text.WriteString(line)
		} else if strings.Contains(verdicts, line[:1]) {
			text.WriteString(line[1:])
		}
	}
	return text.String()
}

func (f fixture) body() string { return f.lines(" qx") }

// filled returns the lines of text that are not blank.
func filled(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \r\n")
		if line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

type method func(*clean.Cleaner, []byte) []byte

func checkFixtures(t *testing.T, run method, fixtures []fixture) {
	// Shared cleaners also show that one post leaves nothing behind for the next.
	cleaners := map[string]*clean.Cleaner{" ": clean.New(false), " q": clean.New(true)}
	for _, f := range fixtures {
		t.Run(f.name, func(t *testing.T) {
			lf := f.body()
			for kept, c := range cleaners {
				for _, body := range []string{lf, strings.ReplaceAll(lf, "\n", "\r\n"), strings.TrimSuffix(lf, "\n")} {
					if got, want := filled(string(run(c, []byte(body)))), filled(f.lines(kept)); got != want {
						t.Fatalf("keeping %q of %q\ngot:\n%s\nwant:\n%s", kept, body, got, want)
					}
				}
			}
		})
	}
}

func TestMail(t *testing.T) {
	for _, fixtures := range mailFixtures {
		checkFixtures(t, (*clean.Cleaner).Mail, fixtures)
	}
}

var mailFixtures = [][]fixture{quoteFixtures, originalFixtures, signatureFixtures, machineFixtures}

func TestOddBytesStay(t *testing.T) {
	body := "a\x00b \xff\xfe\n\x00\n" + strings.Repeat("word ", 1<<18) + "\n"
	if got := clean.New(false).Mail([]byte(body)); string(got) != body {
		t.Errorf("kept %d bytes of %d", len(got), len(body))
	}
}

// Each unit invites a rule to look far ahead or behind. At this size a rule that
// did so for every line would take minutes.
func TestTimeIsLinear(t *testing.T) {
	units := []string{
		"\n", "--\n", "-- \n\n", "> a\n\n", "From: a\n", "Ann wrote:\n", "begin 644 a\n", "-----BEGIN A-----\n",
		"Content-Type: a\n", "--abcdef\nContent-Type: a\n", strings.Repeat("_", 30) + "\n", "](", "[a](b)", "```\n", " at a", ":a\n", "A: b\nC: 2022-01-02 8:15\n",
		"On 2 Jan 2022 8:15, a@b wrote:\nsee some words below\n\n",
	}
	for _, unit := range units {
		body := bytes.Repeat([]byte(unit), 1<<20/len(unit))
		start := time.Now()
		clean.New(false).Mail(body)
		clean.New(false).Markdown(body)
		if took := time.Since(start); took > 20*time.Second {
			t.Errorf("a megabyte of %q took %v", unit, took)
		}
	}
}

func TestNoAllocation(t *testing.T) {
	c := clean.New(false)
	for _, fixtures := range mailFixtures {
		for _, f := range fixtures {
			body := []byte(f.body())
			if n := testing.AllocsPerRun(3, func() { c.Mail(body) }); n > 0 {
				t.Errorf("%s: %v allocations", f.name, n)
			}
		}
	}
}

func FuzzClean(f *testing.F) {
	for _, fixtures := range append(mailFixtures, markdownFixtures) {
		for _, fixture := range fixtures {
			f.Add([]byte(fixture.body()), false)
		}
	}
	f.Fuzz(func(t *testing.T, body []byte, keepQuotes bool) {
		original := bytes.Clone(body)
		c := clean.New(keepQuotes)
		for _, run := range []method{(*clean.Cleaner).Mail, (*clean.Cleaner).Markdown} {
			first := bytes.Clone(run(c, body))
			if !bytes.Equal(body, original) {
				t.Fatal("the body was changed")
			}
			if !isSubsequence(first, body) {
				t.Fatalf("%q is not the body less some bytes", first)
			}
			if again := run(c, body); !bytes.Equal(again, first) {
				t.Fatalf("first %q, then %q", first, again)
			}
		}
	})
}

func isSubsequence(part, whole []byte) bool {
	for _, b := range whole {
		if len(part) > 0 && part[0] == b {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func BenchmarkMail(b *testing.B) {
	const prose = "The tide tables for the harbour are printed once a year, and they are\nwrong by the second week, since nobody allows for the wind.\n"
	body := []byte("On 3 May 2004, Ann Vole <ann@example.org> wrote:\n" +
		strings.Repeat(strings.Repeat("> Why does the ferry leave before the hour that is on the board?\n", 4)+"\n"+prose+prose+"\n", 3) +
		"-- \nBo Wren\nbo@example.org\n")
	c := clean.New(false)
	b.SetBytes(int64(len(body)))
	for b.Loop() {
		c.Mail(body)
	}
}
