package job

import (
	"fmt"
	"os"
	"testing"
)

// The entries that checkpoints write must grow no faster than the inputs.
func TestCheckpointsCostLinearTime(t *testing.T) {
	written := func(inputs int) (entries int) {
		c := &cache{folder: t.TempDir(), Entries: map[string]*entry{}}
		for i := range inputs {
			c.Entries[fmt.Sprint(i)] = &entry{}
		}
		for range inputs / 200 { // packs, of inputs that weigh 20 KiB
			if err := c.checkpoint(t.Context(), 4<<20); err != nil {
				t.Fatal(err)
			} else if os.Remove(c.manifestPath()) == nil {
				entries += inputs
			}
		}
		return entries
	}
	if few, many := written(1000), written(10_000); few == 0 || many == 0 || many > 10*few {
		t.Errorf("%d entries for 1,000 inputs, and %d for 10,000", few, many)
	}
}
