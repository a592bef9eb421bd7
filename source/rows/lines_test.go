package rows

import (
	"strings"
	"testing"

	"wordburst/internal/source/sourcetest"
	"wordburst/source"
)

func TestSniff(t *testing.T) {
	long := strings.Repeat("word ", source.HeadSize)
	for file, want := range map[string]bool{
		`{"text":"a"}`:                    true,
		"\r\n{\"other\":NaN}\r\nprose":    true,
		`{"text":"` + long + `"}` + "\n":  true,
		"{\n  \"text\": \"a\"\n}\n":       false,
		"{\"text\":\n\"a\"}\n":            false,
		"{\"text\":\n":                    false,
		`[{"text":"a"}]`:                  false,
		`{"Well," she said} ` + long:      false,
		`{"a":1} is an object, ` + long:   false,
		"{\\rtf1 \"A letter\"}":           false,
		"It begins.\n{\"text\":\"a\"}\n ": false,
		"{":                               false,
		"":                                false,
	} {
		if got := JSONLines.Sniff([]byte(file[:min(len(file), source.HeadSize)])); got != want {
			t.Errorf("%.40q: got %v", file, got)
		}
	}
}

func TestConformance(t *testing.T) {
	sample := `{"id":1,"parent":null,"time":1,"text":"Milk first?"}

{"id":2,"parent":1,"text":"Nev
` + submission + `}
` + comment + `"body":"[deleted]"}
{"text":"> Milk first?\nNever."}`
	sourcetest.Run(t, JSONLines, []byte(sample), []sourcetest.Post{
		{ID: "1", Time: 1000, Text: "Milk first?"},
		{Dropped: source.Malformed},
		{ID: "t3_s", Thread: "t3_s", Time: 8000, Author: "ann", Subject: "Milk & sugar", Groups: []string{"tea"}, Text: "Milk & sugar"},
		{Dropped: source.Deleted},
		{Time: source.NoTime, Text: "Never.", Unthreaded: true},
	})
}
