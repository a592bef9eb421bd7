package publish

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestRateHoldsToItsSchedule(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sender, began := Sender{Rate: 4}, time.Now()
		for _, step := range []struct {
			writing   time.Duration // how long the write before it took
			done, due int
			at        time.Duration
		}{
			{0, 0, 1, 0},
			{0, 1, 2, 250 * time.Millisecond},
			{time.Second, 2, 6, 1250 * time.Millisecond},
			{time.Minute, 6, 10, 61250 * time.Millisecond},
		} {
			time.Sleep(step.writing)
			due, err := sender.await(t.Context(), began, step.done, 10)
			if at := time.Since(began); err != nil || due != step.due || at != step.at {
				t.Errorf("got %d due at %v (%v), want %+v", due, at, err, step)
			}
		}
	})
}
