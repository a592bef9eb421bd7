package jsonl

import (
	"strings"
	"testing"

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
		if got := Format.Sniff([]byte(file[:min(len(file), source.HeadSize)])); got != want {
			t.Errorf("%.40q: got %v", file, got)
		}
	}
}
