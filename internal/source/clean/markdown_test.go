package clean_test

import (
	"testing"

	"wordburst/internal/source/clean"
)

var markdownFixtures = []fixture{
	{"lazy continuation", `
q> Is the ferry
qlate?

 It is.`},
	{"what ends a quote", `
q>Is it late?
q>
 It is.
q> Why?
 * wind`},
	{"spoiler", " >!The ferry sinks.!<\n Sorry."},
	{"code", "     > tide(3)\n ```\n > tide[1](4)\n ```\nq> a quote"},
	{"link definition", " See [the tables][1].\n\nx[1]: http://example.org/tide\n [note]: they are wrong"},
	{"mail's rules do not apply", " | a\n --\n Bo Wren"},
}

func TestMarkdown(t *testing.T) { checkFixtures(t, (*clean.Cleaner).Markdown, markdownFixtures) }

func TestLinkTargets(t *testing.T) {
	for body, want := range map[string]string{
		`[tides](http://example.org "title") and [ferries](/r/ferry).`: "[tides] and [ferries].",
		`[bore](http://example.org/Bore_(tide)) here`:                  "[bore] here",
		`[bore](http://example.org/a\)b) here`:                         "[bore] here",
		`[open](and never closed`:                                      "[open](and never closed",
		`[aside] (a remark)`:                                           "[aside] (a remark)",
	} {
		if got := clean.New(false).Markdown([]byte(body)); string(got) != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}
