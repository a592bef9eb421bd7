package files

import (
	"testing"

	"wordburst/pipeline"
)

func TestTheDefaultMemoryIsThePipelines(t *testing.T) {
	if defaultMemory != pipeline.DefaultMemory {
		t.Errorf("it is %d, and the pipeline's %d", int64(defaultMemory), int64(pipeline.DefaultMemory))
	}
}
