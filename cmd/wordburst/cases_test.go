package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/broker/brokertest"
	"wordburst/internal/runtest"
)

// The cases are small made-up inputs of kinds that other tools have misread.
func TestCases(t *testing.T) {
	for line := range strings.Lines(runtest.ReadFile(t, "testdata/cases.jsonl")) {
		var c struct {
			Name, Input, Want string
			Args              []string
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.Name, func(t *testing.T) {
			input := runtest.WriteFile(t, filepath.Join(t.TempDir(), "input"), c.Input)
			if got := strings.Fields(wordburst(t, append(c.Args, input)...)); !slices.Equal(got, strings.Fields(c.Want)) {
				t.Errorf("got  %q\nwant %q", got, c.Want)
			}
		})
	}
}

func TestMailIsSlicedByAnyHeader(t *testing.T) {
	const mail = "From a@example.org Mon Jan  3 10:00:00 2022\nFrom: a@example.org\nX-Mailer: %s\nSubject: fruit\n\n%s\n\n"
	input := runtest.WriteFile(t, filepath.Join(t.TempDir(), "mbox"), fmt.Sprintf(mail+mail, "Elm", "pears pears", "Pine", "plums"))
	got := wordburst(t, "analyze", input, "--by", "x-mailer", "--min-posts", "1", "--min-count", "1", "--columns", "count")
	if want := "slice\tword\tcount\nElm\tpears\t2\nPine\tplums\t1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADigestInATopicGivesItsPosts(t *testing.T) {
	const digest = "From: list@example.org\nDate: Mon, 3 Jan 2022 10:00:00 +0000\nSubject: Fruit Digest\nMIME-Version: 1.0\n" +
		"Content-Type: multipart/digest; boundary=b\n\n--b\n\nFrom: a@example.org\nSubject: one\n\nripe pears\n" +
		"--b\n\nFrom: c@example.org\nSubject: two\n\nripe plums\n--b--\n"
	b := brokertest.Start(t)
	address := b.CreateTopic(1, nil)
	b.Produce(address, 0, brokertest.Values(digest)...)
	got := wordburst(t, "analyze", address.String(), "--min-posts", "1", "--min-count", "1", "--columns", "count")
	if want := "word\tcount\nripe\t2\npears\t1\nplums\t1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
