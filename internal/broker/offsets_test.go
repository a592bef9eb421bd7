package broker_test

import (
	"errors"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

func TestOffsetsAt(t *testing.T) {
	t.Parallel()
	b := brokertest.Start(t)
	address := b.CreateTopic(2, nil)
	start := time.Now().Add(-time.Hour).Truncate(time.Second)
	for minute := range time.Duration(3) {
		b.Produce(address, 0, broker.Message{Value: []byte("post"), Time: start.Add(minute * time.Minute)})
	}
	topic := open(t, address)
	for when, want := range map[time.Time]int64{
		{}: 0, start: 0, start.Add(time.Second): 1, start.Add(2 * time.Minute): 2, start.Add(time.Hour): 3,
	} {
		offsets, err := topic.OffsetsAt(t.Context(), when)
		must(t, err)
		equal(t, "offsets at "+when.String(), offsets, []int64{want, 0})
	}
}

func TestMistypedTopicIsNotCreated(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t, kfake.AllowAutoTopicCreation())
	address := b.NewAddress()
	topic := openWith(t, address, broker.Options{Patience: broker.Forever})
	_, spansErr := topic.Spans(t.Context())
	_, fetchErr := topic.Fetch(t.Context(), 0, 0, time.Hour)
	for _, err := range []error{spansErr, fetchErr, topic.Write(t.Context(), values("a")...)} {
		failsWith(t, err, broker.ErrNoTopic, address.String())
	}
	equal(t, "topic", b.Fake.TopicInfo(address.Topic), nil)
}

func TestMissingPartition(t *testing.T) {
	t.Parallel()
	topic := openWith(t, brokertest.Start(t).CreateTopic(2, nil), broker.Options{Patience: time.Second})
	_, err := topic.Fetch(t.Context(), 2, 0, 0)
	failsWith(t, err, broker.ErrNoPartition, "recreated")
}

func TestOffsetLostToRetention(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	address := b.CreateTopic(1, nil)
	b.Produce(address, 0, values("a", "b", "c")...)
	b.Produce(address, 0, values("d")...)
	must(t, b.Fake.DeleteRecords(address.Topic, 0, 3))
	topic := open(t, address)
	_, err := topic.Fetch(t.Context(), 0, 1, 0)
	failsWith(t, err, broker.ErrOffsetLost, "offsets 1 to 2 of partition 0")
	details, _ := errors.AsType[*broker.OffsetError](err)
	equal(t, "details", details, &broker.OffsetError{Offset: 1, Span: broker.Span{Start: 3, End: 4}})
	equal(t, "what remains", text(readAll(t, topic, 0)), "d")
}

func TestRecreatedTopic(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	address := b.CreateTopic(1, nil)
	b.Produce(address, 0, values("a", "b", "c")...)
	topic := open(t, address)
	old := spans(t, topic)[0]
	must(t, b.Fake.DeleteTopic(address.Topic))
	must(t, b.Fake.CreateTopic(address.Topic, 1, nil))
	b.Produce(address, 0, values("new")...)

	ignore := func(broker.Fetched) error { return nil }
	_, fetchErr := topic.Fetch(t.Context(), 0, old.End, 0)
	toOldEnd := topic.Read(t.Context(), 0, old, ignore)
	fromOldEnd := topic.Read(t.Context(), 0, broker.Span{Start: old.End, End: 1}, ignore)
	for _, err := range []error{fetchErr, toOldEnd, fromOldEnd} {
		failsWith(t, err, broker.ErrBeyondEnd, "offset 3, but partition 0 ends at 1")
	}
}
