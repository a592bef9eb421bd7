package live

import (
	"testing"

	"wordburst/pipeline"
	"wordburst/source"
)

type named struct{ source.Stream }

func (named) Name() string { return "3" }

func TestAPositionWithinABatchKeepsItsMark(t *testing.T) {
	b := &batch{moves: source.Positions{"3": {Offset: 12, Mark: 77}}, outcomes: make([]pipeline.Outcome, 2)}
	b.outcomes[0].Offset, b.outcomes[1].Offset = 10, 11
	m := &merger{Watcher: &Watcher{positions: source.Positions{}}}
	m.settle(&queue{stream: named{}, head: b, next: 1})
	if got := m.positions["3"]; got != (source.Position{Offset: 11, Mark: 77}) {
		t.Errorf("got %+v", got)
	}
}
