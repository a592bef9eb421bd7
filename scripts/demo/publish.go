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

var burstWords = []string{"eclipse", "blackout", "merger", "blizzard", "earthquake", "recall", "comet", "strike", "flood", "verdict"}

// burstWord returns the word that is bursting at the nth post, if any.
func burstWord(n int) string {
	n -= firstBurst
	if n < 0 || n%cycle >= burstPosts {
		return ""
	}
	return burstWords[n/cycle%len(burstWords)]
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
	for post := range mockforum.Posts(burstWord, clock) {
		if wait := time.Until(post.Time); wait > 0 {
			if err := to.Write(ctx, due...); err != nil {
				return err
			}
			due = nil
			time.Sleep(wait)
		}
		value, err := json.Marshal(post)
		if err != nil {
			return err
		}
		due = append(due, broker.Message{Key: []byte(post.Thread), Value: value})
	}
	return nil
}
