//go:build unix

package main

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

// TestSoak needs half an hour or more, as the cleaner waits for the checkpoints' segments of ten minutes.
func TestSoak(t *testing.T) {
	length, err := time.ParseDuration(os.Getenv("WORDBURST_SOAK"))
	if err != nil {
		t.Skip("run make soak-kafka")
	}
	const rate = 50
	b, posts := brokertest.StartApache(t), liveForum(rate*int(length.Seconds()))
	for i := range posts { // ten minutes apart, to stay in the past
		posts[i] = strings.Replace(posts[i], fmt.Sprint(`"time":`, 1e9+i*6*3600), fmt.Sprint(`"time":`, 1e9+i*600), 1)
	}
	topic := b.CreateTopic(4, nil)
	ledger := broker.Address{Brokers: topic.Brokers, Topic: topic.Topic + ".wordburst-checkpoints"}
	args := []string{topic.String(), "--group", topic.Topic, "-o", b.NewAddress().String(), "--alerts", b.NewAddress().String(), "--remember", "2000"}
	members := []*watching{startWatch(t, args...), startWatch(t, args...)}
	publisher := startPublishing(t, postsFile(t, posts...), topic, rate)

	var memory, stored []float64
	for began := time.Now(); time.Since(began) < length; {
		time.Sleep(time.Minute)
		memory, stored = append(memory, members[0].resident()+members[1].resident()), append(stored, float64(b.Size(ledger)))
		t.Logf("%v: %.0f MiB resident, %.1f MiB of checkpoints", time.Since(began).Round(time.Second), memory[len(memory)-1]/(1<<20), stored[len(stored)-1]/(1<<20))
	}
	publisher.wait(0)
	members[0].awaitPosts(len(posts))
	for name, sizes := range map[string][]float64{"memory": memory, "the checkpoints' topic": stored} {
		third := len(sizes) / 3
		if before, after := slices.Max(sizes[:2*third]), slices.Max(sizes[2*third:]); after > 1.25*before {
			t.Errorf("%s grew from %.0f to %.0f bytes in the last third", name, before, after)
		}
	}
}

func (w *watching) resident() float64 {
	_, metrics := w.request(http.MethodGet, "/metrics", "")
	bytes, err := strconv.ParseFloat(regexp.MustCompile(`(?m)^process_resident_memory_bytes (\S+)`).FindStringSubmatch(metrics)[1], 64)
	w.must(err)
	return bytes
}
