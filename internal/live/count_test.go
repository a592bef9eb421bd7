package live

import (
	"testing"

	"wordburst/pipeline"
	"wordburst/source"
)

type named struct{ source.Stream }

func (named) Name() string { return "3" }

func TestAPositionWithinAParcelKeepsItsMark(t *testing.T) {
	p := &batch{moves: source.Positions{"3": {Offset: 12, Mark: 77}}, outcomes: make([]pipeline.Outcome, 2)}
	p.outcomes[0].Offset, p.outcomes[1].Offset = 10, 11
	m := &merger{Watcher: &Watcher{positions: source.Positions{}}}
	m.settle(&queue{stream: named{}, head: p, next: 1})
	if got := m.positions["3"]; got != (source.Position{Offset: 11, Mark: 77}) {
		t.Errorf("got %+v", got)
	}
}
