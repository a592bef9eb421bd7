package kafka_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/sink/kafka"
	"wordburst/pipeline/table"
	"wordburst/sink"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t *testing.T, address broker.Address) *broker.Topic {
	topic, err := broker.Open(address, broker.Options{})
	must(t, err)
	t.Cleanup(topic.Close)
	return topic
}

func counts(words string, counts ...int64) sink.Result {
	return sink.Result{Table: table.Table{{Name: "word", Texts: strings.Fields(words)}, {Name: "n", Kind: table.Int, Ints: counts}}}
}

// expectLog compares a partition with lines of key=value.
func expectLog(t *testing.T, topic *broker.Topic, partition int, want ...string) {
	t.Helper()
	batch, err := topic.Fetch(t.Context(), partition, 0, 0)
	must(t, err)
	var got []string
	for _, record := range batch.Records {
		if record.Value == nil {
			record.Value = []byte("tombstone")
		}
		got = append(got, fmt.Sprintf("%s=%s", record.Key, record.Value))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSendsOnlyChangesEvenAfterARestart(t *testing.T) {
	topic := connect(t, brokertest.Start(t).CreateTopic(1, nil))
	first := kafka.New(topic)
	must(t, sink.Write(t.Context(), counts("a b", 1, 2), first))
	must(t, sink.Write(t.Context(), counts("a b c", 1, 3, 4), first))
	last := counts("b c", 3, 5)
	last.Offsets = map[string][]int64{"in": {7, 0}}
	must(t, sink.Write(t.Context(), last, kafka.New(topic)))
	expectLog(t, topic, 0,
		`a={"word":"a","n":1}`, `b={"word":"b","n":2}`, `end of table={"end_of_table":true,"rows":2,"changed":2,"removed":0}`,
		`b={"word":"b","n":3}`, `c={"word":"c","n":4}`, `end of table={"end_of_table":true,"rows":3,"changed":2,"removed":0}`,
		`c={"word":"c","n":5}`, `a=tombstone`, `end of table={"end_of_table":true,"rows":2,"changed":1,"removed":1,"offsets":{"in":[7,0]}}`)
}

func TestRowsThatRetentionDeletedAreSentAgain(t *testing.T) {
	b := brokertest.StartFake(t)
	topic := connect(t, b.CreateTopic(1, nil))
	output := kafka.New(topic)
	must(t, sink.Write(t.Context(), counts("a b", 1, 2), output))
	must(t, b.Fake.DeleteRecords(topic.Address().Topic, 0, 3))
	must(t, sink.Write(t.Context(), counts("a b", 1, 3), output))
	latest, err := topic.Latest(t.Context())
	must(t, err)
	if got := string(latest["a"].Value); got != `{"word":"a","n":1}` {
		t.Errorf("the row that did not change is %q", got)
	}
}

func TestEveryPartitionGetsTheMarker(t *testing.T) {
	topic := connect(t, brokertest.Start(t).CreateTopic(3, nil))
	must(t, sink.Write(t.Context(), counts(""), kafka.New(topic)))
	for partition := range 3 {
		expectLog(t, topic, partition, `end of table={"end_of_table":true,"rows":0,"changed":0,"removed":0}`)
	}
}

func TestAMissingTopicIsCreatedCompacted(t *testing.T) {
	b := brokertest.StartFake(t)
	topic := connect(t, b.NewAddress())
	output := kafka.New(topic)
	must(t, output.Check(t.Context()))
	for n := range int64(4) {
		must(t, sink.Write(t.Context(), counts("a", n), output))
	}
	b.Fake.Compact()
	var rows []string
	spans, err := topic.Spans(t.Context())
	must(t, err)
	for partition, span := range spans {
		must(t, topic.Read(t.Context(), partition, span, func(batch broker.Fetched) error {
			for _, record := range batch.Records {
				if string(record.Key) == "a" {
					rows = append(rows, string(record.Value))
				}
			}
			return nil
		}))
	}
	if !slices.Equal(rows, []string{`{"word":"a","n":3}`}) {
		t.Errorf("compaction left %q", rows)
	}
}

func TestAForeignTopicIsLeftAlone(t *testing.T) {
	b := brokertest.Start(t)
	for _, key := range [][]byte{nil, []byte("customer")} {
		address := b.CreateTopic(1, nil)
		b.Produce(address, 0, broker.Message{Key: key, Value: []byte("theirs")})
		topic := connect(t, address)
		if err := sink.Write(t.Context(), counts("a", 1), kafka.New(topic)); !errors.Is(err, kafka.ErrForeign) {
			t.Errorf("got %v", err)
		}
		expectLog(t, topic, 0, string(key)+"=theirs")
	}
}

func TestTablesWithoutAUniqueKeyAreRefused(t *testing.T) {
	topic := connect(t, brokertest.Start(t).CreateTopic(1, nil))
	for _, result := range []sink.Result{
		counts("a a", 1, 2),
		{Table: counts("a", 1).Table[1:]},
		{Table: table.Table{{Name: "class", Texts: []string{kafka.EndKey}}}},
	} {
		if err := sink.Write(t.Context(), result, kafka.New(topic)); err == nil || !strings.Contains(err.Error(), "to a file") {
			t.Errorf("got %v for %v", err, result.Table)
		}
	}
	expectLog(t, topic, 0)
}

func TestTheRowsOfAFailedWriteAreSettledBeforeTheNextMarker(t *testing.T) {
	b := brokertest.StartFake(t)
	topic := connect(t, b.CreateTopic(1, nil))
	s := kafka.New(topic)
	must(t, sink.Write(t.Context(), counts("a", 1), s))
	b.Fake.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.Produce}, Err: kerr.InvalidRecord, Count: 1})
	if sink.Write(t.Context(), counts("a b", 2, 2), s) == nil {
		t.Fatal("the write succeeded")
	}
	must(t, sink.Write(t.Context(), counts("a", 1), s))
	expectLog(t, topic, 0,
		`a={"word":"a","n":1}`, `end of table={"end_of_table":true,"rows":1,"changed":1,"removed":0}`,
		`a={"word":"a","n":1}`, `b=tombstone`, `end of table={"end_of_table":true,"rows":1,"changed":1,"removed":1}`)
}
