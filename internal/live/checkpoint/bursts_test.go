package checkpoint

import (
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"wordburst/internal/pipeline/burst"
)

func TestTheFirstFormatKeepsItsSearchForBursts(t *testing.T) {
	posts, err := os.ReadFile("testdata/version1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	texts, words := map[string]string{}, 0
	for line := range strings.Lines(string(posts)) {
		texts[gjson.Get(line, "id").String()] = gjson.Get(line, "text").String()
	}
	for _, text := range texts {
		words += len(strings.Fields(text))
	}
	if r := mustRead(t, fixture(t)).Lane.Bursts(); r.Words != int64(words) || r.Settings != (burst.Settings{FalseAlerts: 1, WarmUp: 200_000}) {
		t.Errorf("after %d words: %+v", words, r)
	}
}
