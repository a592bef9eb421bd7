// Package kafka reads posts from a topic: JSON, mail messages or plain text, one
// in each record. docs/kafka.md states its rules.
package kafka

import (
	"wordburst/internal/broker"
	"wordburst/source"
)

// The headers with which a publisher says what a value cannot.
const (
	// UndatedHeader keeps a post that has no time from taking its record's.
	UndatedHeader = "wordburst-undated"
	// UnthreadedHeader marks a post from a source with no threads, such as a chat.
	UnthreadedHeader = "wordburst-unthreaded"
	// QuotesHeader is "keep" or "drop", as the post's text was cleaned.
	QuotesHeader = "wordburst-quotes"
)

// A Converter makes one topic's records fit for the pipeline. It is safe for concurrent use.
type Converter struct {
	topic           string
	file, plainFile string
	format          format
}

// NewConverter takes a name of --input-format. With "auto" or none, each value is recognised by itself.
func NewConverter(address broker.Address, inputFormat string) *Converter {
	// All partitions are one file, since a post with no parent starts a thread
	// if its file has threads. Plain values and chat never do, so they are a file apart.
	file := address.String()
	return &Converter{topic: address.Topic, file: file, plainFile: file + "#text", format: newFormat(inputFormat)}
}

// Convert returns a record that parses as exactly one post, which may be a dropped one.
func (c *Converter) Convert(partition int, record broker.Record) source.Record {
	var batch source.Batch
	c.Append(&batch, partition, record)
	return batch.Records[0]
}

// Append is Convert into a batch and its buffer.
func (c *Converter) Append(batch *source.Batch, partition int, record broker.Record) {
	start := len(batch.Buffer)
	batch.Buffer = c.frame(partition, record).append(batch.Buffer)
	converted := source.Record{File: c.file, Offset: record.Offset, Data: batch.Buffer[start:], Format: c.format}
	if _, unthreaded := record.Header(UnthreadedHeader); unthreaded || c.format.of(record.Value) == plainText {
		converted.File = c.plainFile
	}
	batch.Records = append(batch.Records, converted)
}

func (c *Converter) frame(partition int, record broker.Record) frame {
	f := frame{topic: []byte(c.topic), partition: uint32(partition), offset: record.Offset, time: record.Time.UnixMilli(), value: record.Value}
	if _, undated := record.Header(UndatedHeader); undated || f.time <= 0 {
		f.time = source.NoTime
	}
	if f.value == nil {
		f.holds = aTombstone
	} else if frameHead+len(f.topic)+len(f.value) > source.MaxPost {
		f.holds, f.value = tooLargeAValue, nil
	}
	return f
}
