package kafka_test

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/source/kafka"
	"wordburst/internal/source/sourcetest"
	"wordburst/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %.300v, want %.300v", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func fails(t *testing.T, err, cause error, mention string) {
	t.Helper()
	if err == nil || cause != nil && !errors.Is(err, cause) || !strings.Contains(err.Error(), mention) {
		t.Fatalf("got %v, want %v and %q", err, cause, mention)
	}
}

func connect(t *testing.T, address broker.Address) *broker.Topic {
	topic, err := broker.Open(address, broker.Options{})
	must(t, err)
	t.Cleanup(topic.Close)
	return topic
}

func open(t *testing.T, address broker.Address, options kafka.Options) *kafka.Source {
	src, err := kafka.Open(t.Context(), connect(t, address), options)
	must(t, err)
	t.Cleanup(src.Close)
	return src
}

func drain(t *testing.T, src source.Source) (texts []string, err error) {
	var batch source.Batch
	for err = src.Next(t.Context(), &batch); err == nil; err = src.Next(t.Context(), &batch) {
		for _, record := range batch.Records {
			texts = append(texts, sourcetest.Posts(record.Format, record.Data, source.Options{})[0].Text)
		}
	}
	return texts, err
}

func texts(t *testing.T, src source.Source) []string {
	t.Helper()
	all, err := drain(t, src)
	equal(t, err, io.EOF)
	return all
}

func TestReadsCommittedRecordsUpToTheEndsAndResumes(t *testing.T) {
	b := brokertest.Start(t)
	address := b.CreateTopic(3, nil)
	b.Produce(address, 0, brokertest.Values("a", "b")...)
	b.Transactional(address).Produce(2, brokertest.Values("aborted")...).Abort()
	b.Produce(address, 2, brokertest.Values("c")...)
	first := open(t, address, kafka.Options{})
	b.Produce(address, 0, brokertest.Values("d")...)
	b.Produce(address, 1, brokertest.Values("e")...)
	equal(t, texts(t, first), []string{"a", "b", "c"})
	equal(t, first.Ends(), []int64{2, 0, 3})
	equal(t, texts(t, open(t, address, kafka.Options{Start: first.Ends()})), []string{"d", "e"})
	equal(t, texts(t, open(t, address, kafka.Options{Start: []int64{3}})), []string{"e", "c"})
}

func TestOrderDoesNotDependOnTheBrokersBatches(t *testing.T) {
	const partitions, each = 11, 60
	b := brokertest.Start(t)
	var orders [][]string
	for _, chunk := range []int{each, 17} {
		address := b.CreateTopic(partitions, nil)
		for partition := range partitions {
			var values []string
			for i := range each {
				values = append(values, fmt.Sprint(partition, i, strings.Repeat(" word", 3000)))
			}
			for part := range slices.Chunk(values, chunk) {
				b.Produce(address, partition, brokertest.Values(part...)...)
			}
		}
		orders = append(orders, texts(t, open(t, address, kafka.Options{})))
	}
	equal(t, orders[0], orders[1])
	equal(t, len(slices.Compact(slices.Sorted(slices.Values(orders[0])))), partitions*each)
}

func TestLostOffsetsStopUnlessSkipped(t *testing.T) {
	b := brokertest.StartFake(t)
	address := b.CreateTopic(1, nil)
	b.Produce(address, 0, brokertest.Values("a", "b", "c")...)
	must(t, b.Fake.DeleteRecords(address.Topic, 0, 2))
	equal(t, texts(t, open(t, address, kafka.Options{})), []string{"c"})

	_, err := drain(t, open(t, address, kafka.Options{Start: []int64{1}}))
	fails(t, err, broker.ErrOffsetLost, "--kafka-skip-lost")

	var log strings.Builder
	skipping := kafka.Options{Start: []int64{1}, SkipLost: true, Logger: slog.New(slog.NewTextHandler(&log, nil))}
	equal(t, texts(t, open(t, address, skipping)), []string{"c"})
	equal(t, strings.Contains(log.String(), "partition=0 first=1 last=1"), true)
}
