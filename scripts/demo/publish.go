package main

import (
	"context"
	"encoding/json"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/mockforum"
)

const (
	pastPosts = 16_000 // published at once, so that the warm-up is over
	pause     = 50 * time.Millisecond
	// A burst comes in every cycle of posts. One is under way as the present begins.
	cycle, burstPosts, firstBurst = 1500, 600, pastPosts - 4*1500 - 150
)

var events = []string{
	"eclipse totality corona", "blackout grid", "merger", "blizzard snowdrift", "earthquake aftershock epicentre",
	"recall", "comet", "strike picket", "flood levee", "verdict jury",
}

// burstWords returns the words that burst at the nth post. Between bursts each event's come up
// now and then, as a real word's would: one used only in its burst falls evenly there, and β is near 1.
func burstWords(n int) string {
	const rarity = 4
	if since := n - firstBurst; since >= 0 && since%cycle < burstPosts {
		return events[since/cycle%len(events)]
	} else if n%rarity == 0 {
		return events[n/rarity%len(events)]
	}
	return ""
}

func publish(ctx context.Context, address broker.Address) error {
	to, err := broker.Open(address, broker.Options{})
	if err != nil {
		return err
	}
	defer to.Close()
	began := time.Now()
	clock := func(n int) time.Time { return began.Add(time.Duration(n-pastPosts) * pause) }
	var due []broker.Message
	for post := range mockforum.Posts(burstWords, clock) {
		if wait := time.Until(post.Time); wait > 0 {
			if err := to.Write(ctx, due...); err != nil {
				return err
			}
			due = nil
			time.Sleep(wait)
		}
		post.Subject = "Simulated " + post.Thread + ", of words at random"
		value, err := json.Marshal(post)
		if err != nil {
			return err
		}
		due = append(due, broker.Message{Key: []byte(post.Thread), Value: value})
	}
	return nil
}
