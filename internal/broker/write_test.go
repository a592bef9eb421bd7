package broker_test

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

// noise returns n messages that do not compress.
func noise(n, size int) []broker.Message {
	messages := make([]broker.Message, n)
	for i := range messages {
		messages[i] = broker.Message{Key: fmt.Append(nil, "noise", i), Value: make([]byte, size)}
		rand.Read(messages[i].Value)
	}
	return messages
}

func TestRecordsComeBackAsWritten(t *testing.T) {
	t.Parallel()
	topic := open(t, brokertest.Start(t).CreateTopic(3, nil))
	now := time.Now().UTC().Truncate(time.Millisecond)
	want := []broker.Record{
		{Offset: 0, Time: now, Key: []byte("k"), Value: []byte("v"), Headers: []broker.Header{{Key: "kind", Value: []byte("row")}}},
		{Offset: 1, Time: now.Add(-time.Hour), Key: []byte("tombstone")},
		{Offset: 2, Time: now, Key: []byte{}, Value: []byte{}},
		{Offset: 3, Time: now, Value: []byte("no key")},
	}
	for _, r := range want {
		must(t, topic.WritePartition(t.Context(), 2, broker.Message{Key: r.Key, Value: r.Value, Headers: r.Headers, Time: r.Time}))
	}
	equal(t, "records", readAll(t, topic, 2), want)
}

func TestBulkKeepsOrderInJavasPartitions(t *testing.T) {
	t.Parallel()
	const partitions, count = 3, 6000
	topic := open(t, brokertest.Start(t).CreateTopic(partitions, nil))
	must(t, topic.Write(t.Context(), posts(count)...))
	java, want := kgo.StickyKeyPartitioner(nil).ForTopic(""), make([][][]byte, partitions)
	for _, message := range posts(count) {
		partition := java.Partition(&kgo.Record{Key: message.Key}, partitions)
		want[partition] = append(want[partition], message.Value)
	}
	for partition := range partitions {
		same := slices.EqualFunc(readAll(t, topic, partition), want[partition], func(r broker.Record, v []byte) bool { return bytes.Equal(r.Value, v) })
		equal(t, fmt.Sprint("partition ", partition, " is as expected"), same, true)
	}
}

func TestWriteIsOneCompressedRequestToAllReplicas(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := open(t, b.CreateTopic(1, nil))
	var acks, size atomic.Int64
	requests := b.Fake.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.Produce}, Observe: true, Count: -1, When: func(r kmsg.Request) bool {
		request := r.(*kmsg.ProduceRequest)
		acks.Store(int64(request.Acks))
		size.Store(int64(len(request.Topics[0].Partitions[0].Records)))
		return true
	}})
	must(t, topic.Write(t.Context(), values("alone")...))
	equal(t, "requests for a single message", requests.Hits(), 1)
	must(t, topic.Write(t.Context(), posts(500)...))
	equal(t, "requests after 500 more", requests.Hits(), 2)
	equal(t, "acks", acks.Load(), -1)
	equal(t, "500 KB sent in under 50", size.Load() < 50_000, true)
}

func TestRejectedWriteIsAnError(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := open(t, b.CreateTopic(1, nil))
	fail(b, kmsg.Produce, kerr.InvalidRecord, 1)
	failsWith(t, topic.Write(t.Context(), values("a")...), nil, "Invalid Record")
	fail(b, kmsg.Produce, kerr.TopicAuthorizationFailed, 1)
	failsWith(t, topic.Write(t.Context(), values("a")...), broker.ErrDenied, "rights")
}

func TestTooLargeIsRefusedByNameAndTheRestWritten(t *testing.T) {
	t.Parallel()
	topic := open(t, brokertest.Start(t).CreateTopic(1, map[string]string{"max.message.bytes": "20000"}))
	large := noise(1, 30_000)[0]
	large.Key = []byte("thread-42")
	huge := broker.Message{Key: []byte("huge"), Value: make([]byte, 65<<20)}
	err := topic.Write(t.Context(), slices.Concat(noise(10, 5000), []broker.Message{large}, noise(10, 5000), []broker.Message{huge})...)
	failsWith(t, err, nil, `key "thread-42" is too large at 30009 bytes, as are 1 more`)
	details, _ := errors.AsType[*broker.TooLargeError](err)
	equal(t, "refused", len(details.Messages), 2)
	records := readAll(t, topic, 0)
	equal(t, "written", len(records), 20)
	for i, record := range records {
		equal(t, "key", string(record.Key), fmt.Sprint("noise", i%10))
	}
}

func TestMessageLargerThanBatchAndFetch(t *testing.T) {
	t.Parallel()
	topic := open(t, brokertest.Start(t).CreateTopic(1, map[string]string{"max.message.bytes": "4000000"}))
	large := noise(1, 3_000_000)[0]
	must(t, topic.Write(t.Context(), large))
	equal(t, "came back whole", bytes.Equal(readAll(t, topic, 0)[0].Value, large.Value), true)
}

func TestRetryRepeatsNothing(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := open(t, b.CreateTopic(1, nil))
	fail(b, kmsg.Produce, kerr.RequestTimedOut, 1) // stored, but not acknowledged
	must(t, topic.Write(t.Context(), values("a", "b")...))
	fail(b, kmsg.Produce, kerr.NotEnoughReplicas, 1) // not stored
	must(t, topic.Write(t.Context(), values("c")...))
	equal(t, "records", text(readAll(t, topic, 0)), "a b c")
}

func TestCreate(t *testing.T) {
	t.Parallel()
	b := brokertest.Start(t)
	address := b.NewAddress()
	topic := open(t, address)
	for _, partitions := range []int{3, 5} {
		layout := broker.Layout{Partitions: partitions, Compacted: true, Config: map[string]string{"retention.ms": "-1"}}
		created, err := topic.Create(t.Context(), layout)
		must(t, err)
		equal(t, "created", created, partitions == 3)
		equal(t, "partitions", len(spans(t, topic)), 3)
	}
	if b.Fake != nil {
		config := b.Fake.TopicInfo(address.Topic).Configs
		equal(t, "settings", []string{*config["cleanup.policy"], *config["retention.ms"]}, []string{"compact", "-1"})
	}
}
