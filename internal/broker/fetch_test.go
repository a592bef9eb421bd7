package broker_test

import (
	"errors"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

func TestReadKeepsToItsSpan(t *testing.T) {
	t.Parallel()
	b := brokertest.Start(t)
	address := b.CreateTopic(2, nil)
	b.Produce(address, 1, values("a", "b", "c", "d")...)
	topic := open(t, address)
	equal(t, "spans", spans(t, topic), []broker.Span{{}, {End: 4}})
	equal(t, "the empty partition", text(readAll(t, topic, 0)), "")
	equal(t, "the middle of a batch", text(readSpan(t, topic, 1, broker.Span{Start: 1, End: 3})), "b c")

	stop := errors.New("enough")
	failsWith(t, topic.Read(t.Context(), 1, broker.Span{End: 4}, func(broker.Fetched) error { return stop }), stop, "enough")
}

func TestOnlyCommittedRecordsAreRead(t *testing.T) {
	t.Parallel()
	b := brokertest.Start(t)
	address := b.CreateTopic(1, nil)
	one, two := b.Transactional(address), b.Transactional(address)
	one.Produce(0, values("aborted", "aborted")...) // offsets 0 and 1
	two.Produce(0, values("a")...)                  // 2
	b.Produce(address, 0, values("b")...)           // 3
	one.Produce(0, values("aborted")...).Abort()    // 4, and a marker
	one.Produce(0, values("c")...).Commit()         // 6, and a marker
	two.Commit()                                    // a marker
	one.Produce(0, values("aborted")...).Abort()    // 9, and a marker
	topic := open(t, address)
	for start, want := range []string{"a b c", "a b c", "a b c", "b c", "c", "c", "c", "", "", "", ""} {
		equal(t, "records", text(readSpan(t, topic, 0, broker.Span{Start: int64(start), End: 11})), want)
	}
}

func TestAbortedTransactionLongerThanOneFetch(t *testing.T) {
	t.Parallel()
	b := brokertest.Start(t)
	address := b.CreateTopic(1, nil)
	b.Transactional(address).Produce(0, noise(50, 100_000)...).Abort()
	b.Produce(address, 0, values("kept")...)
	records := readSpan(t, open(t, address), 0, broker.Span{End: 52})
	equal(t, "records", len(records), 1)
}

func TestOpenTransactionBoundsTheEnd(t *testing.T) {
	t.Parallel()
	b := brokertest.Start(t)
	address := b.CreateTopic(1, nil)
	b.Produce(address, 0, values("a")...)
	producer := b.Transactional(address).Produce(0, values("b")...)
	b.Produce(address, 0, values("c")...)
	topic := open(t, address)
	equal(t, "spans", spans(t, topic), []broker.Span{{End: 1}})
	batch, err := topic.Fetch(t.Context(), 0, 0, 0)
	must(t, err)
	equal(t, "batch", []any{text(batch.Records), batch.Next, batch.End}, []any{"a", int64(1), int64(1)})

	producer.Commit()
	equal(t, "after the commit", text(readSpan(t, topic, 0, broker.Span{End: 4})), "a b c")
}

func TestFetchWaitsAtTheTail(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	address := b.CreateTopic(1, nil)
	topic := open(t, address)
	batch, err := topic.Fetch(t.Context(), 0, 0, time.Millisecond)
	must(t, err)
	equal(t, "a quiet partition", []int64{int64(len(batch.Records)), batch.Next, batch.End}, []int64{0, 0, 0})

	fetches := b.Fake.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.Fetch}, Observe: true, Count: -1})
	done := inBackground(func() (err error) {
		batch, err = topic.Fetch(t.Context(), 0, 0, time.Hour)
		return err
	})
	must(t, fetches.Wait(t.Context(), 1))
	b.Produce(address, 0, values("news")...)
	must(t, <-done)
	equal(t, "records", text(batch.Records), "news")
}

func TestReadingCommitsNoOffset(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	address := b.CreateTopic(1, nil)
	b.Produce(address, 0, values("a", "b")...)
	commits := b.Fake.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.OffsetCommit}, Observe: true, Count: -1})
	for range 2 {
		equal(t, "records", text(readAll(t, open(t, address), 0)), "a b")
	}
	equal(t, "commits", commits.Hits(), 0)
}

// BenchmarkRead reads 250 MB of 1 KB records in zstd batches. The fake broker shares the process and its cores.
func BenchmarkRead(b *testing.B) {
	const batches, perBatch = 25, 10_000
	server := brokertest.Start(b)
	topic := open(b, server.CreateTopic(1, nil))
	for range batches {
		must(b, topic.Write(b.Context(), posts(perBatch)...))
	}
	b.SetBytes(batches * perBatch * 1000)
	b.ReportAllocs()
	for b.Loop() {
		read := 0
		must(b, topic.Read(b.Context(), 0, broker.Span{End: batches * perBatch}, func(batch broker.Fetched) error {
			read += len(batch.Records)
			return nil
		}))
		equal(b, "records", read, batches*perBatch)
	}
}
