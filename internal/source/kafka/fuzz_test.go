package kafka_test

import (
	"testing"

	"wordburst/internal/broker"
	"wordburst/internal/source/kafka"
	"wordburst/internal/source/sourcetest"
	"wordburst/source"
)

func FuzzValue(f *testing.F) {
	for _, seed := range []string{`{"id":"1","text":"a"}`, "Message-ID: <a@b>\nFrom: a@b\n\nc", "plain", "\x00WK1\x1E"} {
		f.Add([]byte(seed))
	}
	converter := kafka.NewConverter(broker.Address{Topic: "posts"}, "auto")
	f.Fuzz(func(t *testing.T, value []byte) {
		record := converter.Convert(0, broker.Record{Value: value})
		if posts := sourcetest.Posts(record.Format, record.Data, source.Options{}); len(posts) != 1 {
			t.Errorf("%q gives %d posts", value, len(posts))
		}
		sourcetest.Posts(record.Format, value, source.Options{}) // as if a stored log were damaged
	})
}
