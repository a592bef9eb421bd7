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
		`ripe ![gif](giphy|abc|downsized) now`:                         "ripe  now",
		"<!-- Say what\nhappened -->It sank":                           "It sank",
		`[aside] (a remark)`:                                           "[aside] (a remark)",
	} {
		if got := clean.New(false).Markdown([]byte(body)); string(got) != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestMarkedCode(t *testing.T) {
	for body, want := range map[string][2]string{
		"Try:\n```go\ntide(3)\n```\nand `ebb` too": {"Try:\nand `ebb` too", "tide(3)\n```"},
		"Try:\n\n    tide(3)\n\n\tebb()\nDone":     {"Try:\nDone", "    tide(3)\n\tebb()"},
		"A line that\n    goes on":                 {"A line that\n    goes on", ""},
		"1. Moor\n\n    and wait\n\n        ebb()": {"1. Moor\n    and wait", "        ebb()"},
		"* Moor\n\nThen:\n\n    ebb()":             {"* Moor\nThen:", "    ebb()"},
	} {
		var code []byte
		text := clean.New(false).MarkdownProse([]byte(body), &code)
		if got := [2]string{filled(string(text)), filled(string(code))}; got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}
