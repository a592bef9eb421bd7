package kafka_test

import (
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"

	"wordburst/internal/broker"
	"wordburst/internal/source/kafka"
	"wordburst/internal/source/sourcetest"
	"wordburst/source"
)

type post = sourcetest.Post

const (
	recordTime = 1_700_000_000_000
	year2001   = 978_307_200_000
	place      = "forum/3/0000000000000000042"
	letter     = "Message-ID: <m@x>\nDate: Mon, 1 Jan 2001 00:00:00 +0000\n\nHello\n"
)

func convert(inputFormat string, options source.Options, value []byte, headers ...broker.Header) []post {
	converter := kafka.NewConverter(broker.Address{Brokers: []string{"localhost:9092"}, Topic: "forum"}, inputFormat)
	record := converter.Convert(3, broker.Record{Offset: 42, Time: time.UnixMilli(recordTime), Value: value, Headers: headers})
	return sourcetest.Posts(record.Format, record.Data, options)
}

func plain(text string) post { return post{ID: place, Time: recordTime, Text: text, Unthreaded: true} }

func TestValues(t *testing.T) {
	malformed, mailed := post{Dropped: source.Malformed}, post{ID: "m@x", Time: year2001, Text: "Hello"}
	for name, c := range map[string]struct {
		format, value string
		want          post
	}{
		"JSON":             {"auto", `{"id":"a","thread":"t","time":"2001-01-01","text":"Hi"}`, post{ID: "a", Thread: "t", Time: year2001, Text: "Hi"}},
		"indented JSON":    {"auto", "\ufeff {\n \"text\": \"Hi\"\n}", plain("Hi")},
		"undated JSON":     {"auto", `{"id":"a","thread":"t","text":"Hi"}`, post{ID: "a", Thread: "t", Time: recordTime, Text: "Hi"}},
		"mail":             {"auto", letter, mailed},
		"mail from a mbox": {"auto", "From a@x Mon Jan  1 00:00:00 2001\n" + letter, mailed},
		"text":             {"auto", "Note: just words", plain("Note: just words")},
		"chat":             {"auto", "[12:00] <al> hi", plain("[12:00] <al> hi")},
		"empty":            {"auto", "", plain("")},
		"broken JSON":      {"auto", `{"text":"cut sho`, malformed},
		"JSON list":        {"auto", `[ {"text":"Hi"} ]`, malformed},
		"Avro":             {"auto", "\x00\x00\x00\x00\x07words", malformed},
		"protobuf":         {"auto", "\x08\x01\x12\x05words", malformed},
		"JSON as text":     {"text", `{"text":"Hi"}`, plain(`{"text":"Hi"}`)},
		"bold as text":     {"text", "\x02Hi", plain("\x02Hi")},
		"text as JSON":     {"jsonl", "Hi", malformed},
		"blank as JSON":    {"jsonl", " ", malformed},
		"terse as mail":    {"mail", "Subject: s\n\nHi", post{ID: place, Time: recordTime, Subject: "s", Text: "Hi"}},
	} {
		t.Run(name, func(t *testing.T) {
			sourcetest.Equal(t, convert(c.format, source.Options{}, []byte(c.value)), []post{c.want})
		})
	}
}

func TestRecordsWithoutAValueAreCounted(t *testing.T) {
	sourcetest.Equal(t, convert("", source.Options{}, nil), []post{{Dropped: kafka.Tombstone}})
	sourcetest.Equal(t, convert("", source.Options{}, make([]byte, source.MaxPost)), []post{{Dropped: source.TooLarge}})
}

func TestAPostPublishedUndatedStaysSo(t *testing.T) {
	got := convert("", source.Options{}, []byte(`{"text":"Hi"}`), broker.Header{Key: kafka.UndatedHeader})
	sourcetest.Equal(t, got, []post{{Time: source.NoTime, Text: "Hi", Unthreaded: true}})
}

func TestPlainValuesHeedOptions(t *testing.T) {
	sourcetest.Equal(t, convert("", source.Options{Encoding: charmap.ISO8859_1}, []byte("caf\xe9")), []post{plain("café")})
	selective := source.Options{Where: map[string][]string{"group": {"a"}}}
	sourcetest.Equal(t, convert("", selective, []byte("Hi")), []post{{Dropped: source.NotSelected}})
}
