package broker_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

var values = brokertest.Values

func open(t testing.TB, address broker.Address) *broker.Topic {
	t.Helper()
	return openWith(t, address, broker.Options{})
}

func openWith(t testing.TB, address broker.Address, options broker.Options) *broker.Topic {
	t.Helper()
	if options.Logger == nil {
		options.Logger = slog.New(slog.NewTextHandler(t.Output(), nil))
	}
	topic, err := broker.Open(address, options)
	must(t, err)
	t.Cleanup(topic.Close)
	return topic
}

func spans(t testing.TB, topic *broker.Topic) []broker.Span {
	t.Helper()
	spans, err := topic.Spans(t.Context())
	must(t, err)
	return spans
}

func readSpan(t testing.TB, topic *broker.Topic, partition int, span broker.Span) (records []broker.Record) {
	t.Helper()
	next := span.Start
	must(t, topic.Read(t.Context(), partition, span, func(batch broker.Fetched) error {
		records, next = append(records, batch.Records...), batch.Next
		return nil
	}))
	equal(t, "the offset after reading", next, span.End)
	return records
}

func readAll(t testing.TB, topic *broker.Topic, partition int) []broker.Record {
	t.Helper()
	return readSpan(t, topic, partition, spans(t, topic)[partition])
}

// text joins the values of records with spaces.
func text(records []broker.Record) string {
	var words []string
	for _, record := range records {
		words = append(words, string(record.Value))
	}
	return strings.Join(words, " ")
}

func keyed(key, value string) broker.Message {
	return broker.Message{Key: []byte(key), Value: []byte(value)}
}

func tombstone(key string) broker.Message { return broker.Message{Key: []byte(key)} }

// posts returns n messages of 1 KB that begin with their number, under 100 keys.
func posts(n int) []broker.Message {
	messages := make([]broker.Message, n)
	for i := range messages {
		messages[i] = keyed(fmt.Sprint("thread", i%100), fmt.Sprintf("%08d%s", i, strings.Repeat(" a post.", 124)))
	}
	return messages
}

// fail makes the broker answer count requests with an error; -1 means all.
func fail(b *brokertest.Broker, key kmsg.Key, err *kerr.Error, count int) {
	b.Fake.Fault(kfake.Fault{Keys: []kmsg.Key{key}, Err: err, Count: count})
}

// A logbook is a log handler that passes on the level of each entry.
type logbook chan slog.Level

func newLogbook() (logbook, *slog.Logger) {
	book := make(logbook, 1000)
	return book, slog.New(book)
}

func (l logbook) Enabled(context.Context, slog.Level) bool      { return true }
func (l logbook) WithAttrs([]slog.Attr) slog.Handler            { return l }
func (l logbook) WithGroup(string) slog.Handler                 { return l }
func (l logbook) Handle(_ context.Context, r slog.Record) error { l <- r.Level; return nil }

// inBackground starts work, and returns the channel of its result.
func inBackground(work func() error) <-chan error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	return done
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// failsWith checks that err has the cause, unless that is nil, and contains the phrase.
func failsWith(t testing.TB, err, cause error, phrase string) {
	t.Helper()
	if err == nil || cause != nil && !errors.Is(err, cause) || !strings.Contains(err.Error(), phrase) {
		t.Fatalf("got error %v, want cause %v and the phrase %q", err, cause, phrase)
	}
}
