package broker_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

func TestApacheCodecs(t *testing.T) {
	t.Parallel()
	b := brokertest.StartApache(t)
	for _, codec := range []string{"uncompressed", "gzip", "snappy", "lz4", "zstd"} {
		// The broker compresses each batch again, with Java's own codec.
		topic := open(t, b.CreateTopic(1, map[string]string{"compression.type": codec}))
		want := posts(3000)
		must(t, topic.Write(t.Context(), want...))
		same := slices.EqualFunc(readAll(t, topic, 0), want, func(r broker.Record, m broker.Message) bool { return string(r.Value) == string(m.Value) })
		equal(t, codec+" gives the records back", same, true)
		equal(t, codec+" is stored in under 1 MB", b.Size(topic.Address()) < 1e6*int64(len(b.Hosts())), codec != "uncompressed")
	}
}

func TestApacheRetention(t *testing.T) {
	t.Parallel()
	topic := open(t, brokertest.StartApache(t).CreateTopic(1, map[string]string{"retention.ms": "3600000"}))
	must(t, topic.Write(t.Context(), broker.Message{Value: []byte("old"), Time: time.Now().Add(-2 * time.Hour)}))
	eventually(t, "it is deleted", func() bool { return spans(t, topic)[0].Start == 1 })
	must(t, topic.Write(t.Context(), values("new")...))
	_, err := topic.Fetch(t.Context(), 0, 0, 0)
	failsWith(t, err, broker.ErrOffsetLost, "offsets 0 to 0 of partition 0")
	equal(t, "what remains", text(readAll(t, topic, 0)), "new")
}

func TestApacheLogAppendTimeOutlastsTheCleaner(t *testing.T) {
	t.Parallel()
	topic := open(t, brokertest.StartApache(t).CreateTopic(1, map[string]string{
		"message.timestamp.type": "LogAppendTime", "cleanup.policy": "compact", "segment.ms": "100", "min.cleanable.dirty.ratio": "0",
	}))
	began, created := time.Now().Truncate(time.Millisecond), time.Date(2001, 2, 3, 0, 0, 0, 0, time.UTC)
	must(t, topic.Write(t.Context(), broker.Message{Key: []byte("kept"), Value: []byte("a"), Time: created}, keyed("replaced", "b")))
	before := readAll(t, topic, 0)[0]
	if before.Time.Before(began) || before.Time.After(time.Now()) || !before.Created.Equal(created) {
		t.Errorf("written at %v, it has the time %v and was created at %v", began, before.Time, before.Created)
	}
	eventually(t, "the cleaner has rewritten its batch", func() bool {
		must(t, topic.Write(t.Context(), keyed("replaced", fmt.Sprint(time.Now()))))
		return readAll(t, topic, 0)[1].Offset > 1
	})
	after := readAll(t, topic, 0)[0]
	equal(t, "its times", []time.Time{after.Time, after.Created}, []time.Time{before.Time, before.Time})
}
