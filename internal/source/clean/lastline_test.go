package clean_test

import (
	"testing"

	"wordburst/internal/source/clean"
)

func TestSigned(t *testing.T) {
	for text, want := range map[string]string{
		"It works.\n\nAda.\n":                                  "It works.\n\n",
		"It works.\nAda.\n\nRemove NOSPAM to reply.\n":         "It works.\n",
		"Does it work?\nIndeed.\n":                             "Does it work?\nIndeed.\n",
		"I was born there.\n\nNew York\n":                      "I was born there.\n\nNew York\n",
		"Yes.\n> Where?\n\nParis\n":                            "Yes.\n\nParis\n",
		"It works.\n\nAda King\n":                              "It works.\n\n",
		"It works.\n\nCountess\n":                              "It works.\n\n",
		"Ada.\n":                                               "Ada.\n",
		"We need a filter.\nIt should remove the spam for us.": "We need a filter.\nIt should remove the spam for us.",
	} {
		if got := clean.New(false).Signed([]byte(text), []byte("Ada <a@example.org>")); string(got) != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
