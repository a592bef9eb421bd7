package run_test

import (
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/runtest"
	"wordburst/pipeline"
	"wordburst/pipeline/run"
)

func TestAWatchTakesItsBoundsFromItsFirstMemory(t *testing.T) {
	const words = 3000
	var lines strings.Builder
	for i := range uint64(2 * words) {
		lines.WriteString(spellNumber(i) + "\n")
	}
	half := strings.Index(lines.String(), spellNumber(words)+"\n")
	path := filepath.Join(t.TempDir(), "chat.txt")
	watch := func(state, text string, memory pipeline.ByteSize) (distinct int) {
		request := run.Request{Command: "watch", Inputs: []string{runtest.WriteFile(t, path, text)}}
		request.State, request.Once, request.Memory, request.OpenWords = state, true, memory, 100
		return runtest.Do(t, request).Summary.Distinct
	}
	small, large := t.TempDir(), t.TempDir()
	if inSmall, inLarge := watch(small, lines.String()[:half], 66<<20), watch(large, lines.String()[:half], 0); inSmall > 1100 || inLarge != words {
		t.Errorf("at first %d and %d words are kept", inSmall, inLarge)
	}
	if inSmall, inLarge := watch(small, lines.String(), 0), watch(large, lines.String(), 66<<20); inSmall > 1100 || inLarge != 2*words {
		t.Errorf("with the memories exchanged, %d and %d words are kept", inSmall, inLarge)
	}
}
