package deadletter_test

import (
	"log/slog"
	"testing"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/live"
	"wordburst/internal/live/deadletter"
)

func TestATopicThatWasAwayIsLeftAloneAndItsLettersCounted(t *testing.T) {
	b, log := brokertest.StartFake(t), slog.New(slog.DiscardHandler)
	topic, err := broker.Open(b.NewAddress(), broker.Options{Patience: 200 * time.Millisecond, Logger: log})
	if err != nil {
		t.Fatal(err)
	}
	defer topic.Close()
	box, err := deadletter.Open(t.Context(), topic, log)
	if err != nil {
		t.Fatal(err)
	}
	put := func() int { return box.Put(t.Context(), make([]live.Rejection, 3)) }
	before := put()
	b.Stop()
	during := put()
	b.Restart()
	if after := put(); before != 0 || during != 3 || after != 3 {
		t.Errorf("of 3 letters, it lost %d before the outage, %d during it and %d just after", before, during, after)
	}
}
