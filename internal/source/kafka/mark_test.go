package kafka

import (
	"errors"
	"testing"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/source"
)

func TestAMarkInAPositionKeepsALargeOffset(t *testing.T) {
	m, stored := mark{Offset: 0x5_ffff_fffe, Checksum: 0x89ab_cdef}, uint64(0xffff_fffe_89ab_cdef)
	for _, offset := range []int64{0x5_ffff_ff00, 0x5_ffff_ffff, 0x6_0000_0007} {
		if p := m.at(offset); p != (source.Position{Offset: offset, Mark: stored}) || markIn(p) != m {
			t.Errorf("at %#x: %+v, which gives %+v", offset, p, markIn(p))
		}
	}
	if p := m.at(0x7_0000_0000); p.Mark != 0 {
		t.Errorf("a mark too far behind is kept: %+v", p)
	}
}

func TestAPartitionChecksItsTopicAfterAPause(t *testing.T) {
	b := brokertest.StartFake(t)
	address := b.CreateTopic(1, nil)
	b.Produce(address, 0, brokertest.Values("a")...)
	topic, err := broker.Open(address, broker.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer topic.Close()
	p := &partition{feed: NewFeed(topic, Options{})}
	if _, err := p.Next(t.Context()); err != nil {
		t.Fatal(err)
	}
	b.Recreate(address, 1)
	b.Produce(address, 0, brokertest.Values("x", "y")...)
	p.heard = p.heard.Add(-6 * time.Second)
	if _, err := p.Next(t.Context()); !errors.Is(err, errReplaced) {
		t.Errorf("got %v", err)
	}
}

func TestAMarkWithItsProducersTimeStillMatchesUnderLogAppendTime(t *testing.T) {
	b := brokertest.StartApache(t)
	address := b.CreateTopic(1, map[string]string{
		"message.timestamp.type": "LogAppendTime", "cleanup.policy": "compact", "segment.ms": "100", "min.cleanable.dirty.ratio": "0",
	})
	kept := broker.Message{Key: []byte("kept"), Value: []byte("tea"), Time: time.Now().Add(-time.Hour)}
	replaced := broker.Message{Key: []byte("replaced"), Value: []byte("jam")}
	b.Produce(address, 0, kept, replaced)
	topic, err := broker.Open(address, broker.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer topic.Close()
	expect := func(value string, want error) {
		t.Helper()
		stored := markOfRecord(topic, 0, broker.Record{Value: []byte(value), Time: kept.Time})
		if err := stored.check(t.Context(), topic, 0); !errors.Is(err, want) {
			t.Errorf("the mark of %s gives %v", value, err)
		}
	}
	expect("tea", nil)
	expect("jam", errReplaced)
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(200 * time.Millisecond) {
		b.Produce(address, 0, replaced)
		if record, err := topic.RecordAt(t.Context(), 0, 1); err != nil || time.Now().After(deadline) {
			t.Fatalf("it was not compacted: %v", err)
		} else if record == nil {
			break
		}
	}
	expect("tea", nil)
}
