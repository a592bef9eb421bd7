package clean_test

import (
	"testing"

	"wordburst/internal/source/clean"
)

func TestTrimSigned(t *testing.T) {
	for text, want := range map[string]string{
		"It works.\n\nAda.\n":                          "It works.\n\n",
		"It works.\nAda.\n\nRemove NOSPAM to reply.\n": "It works.\n",
		"Does it work?\nIndeed.\n":                     "Does it work?\nIndeed.\n",
		"Ada.\n":                                       "Ada.\n",
		"We need a filter.\nIt should remove the spam for us.": "We need a filter.\nIt should remove the spam for us.",
	} {
		if got := clean.New(false).TrimSigned([]byte(text), []byte("Ada <a@example.org>")); string(got) != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
