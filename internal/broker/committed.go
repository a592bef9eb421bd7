package broker

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/fetch"
)

// committed picks from a response the committed records at or after offset.
// A broker sends whole stored batches, and leaves that choice to its client.
func committed(answer *fetch.ResponsePartition, offset int64) (Fetched, error) {
	sieve := newSieve(answer.AbortedTransactions, offset)
	if stream, ok := answer.RecordSet.Records.(*protocol.RecordStream); ok {
		for _, stored := range stream.Records {
			if err := sieve.sift(stored); err != nil {
				return Fetched{}, err
			}
		}
	}
	records, err := copyOut(sieve.kept, sieve.size)
	return Fetched{Records: records, Next: sieve.next, End: answer.LastStableOffset}, err
}

// A sieve goes through the stored batches of one response in order.
type sieve struct {
	from, next int64
	ahead      []fetch.ResponseTransaction // aborted, and not yet reached
	aborting   map[int64]bool              // producers now within an aborted transaction
	kept       []protocol.Record
	size       int // of the kept keys and values
}

func newSieve(aborted []fetch.ResponseTransaction, from int64) *sieve {
	slices.SortFunc(aborted, func(a, b fetch.ResponseTransaction) int { return cmp.Compare(a.FirstOffset, b.FirstOffset) })
	return &sieve{from: from, next: from, ahead: aborted, aborting: map[int64]bool{}}
}

func (s *sieve) sift(stored protocol.RecordReader) error {
	wanted := true
	switch batch := stored.(type) {
	case *protocol.ControlBatch:
		s.reach(batch.BaseOffset)
		delete(s.aborting, batch.ProducerID)
		wanted = false
	case *protocol.RecordBatch:
		s.reach(batch.BaseOffset)
		wanted = !batch.Attributes.Transactional() || !s.aborting[batch.ProducerID]
	}
	return s.drain(stored, wanted)
}

// reach enters the batch that begins at base. Any batch that came back covers
// at least one offset at or after the one asked for, even if compaction emptied it.
func (s *sieve) reach(base int64) {
	s.next = max(s.next, base+1, s.from+1)
	for len(s.ahead) > 0 && s.ahead[0].FirstOffset <= base {
		s.aborting[s.ahead[0].ProducerID] = true
		s.ahead = s.ahead[1:]
	}
}

func (s *sieve) drain(stored protocol.RecordReader, wanted bool) error {
	for {
		record, err := stored.ReadRecord()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		s.take(record, wanted && record.Offset >= s.from)
	}
}

func (s *sieve) take(record *protocol.Record, wanted bool) {
	s.next = max(s.next, record.Offset+1)
	if !wanted {
		release(record)
		return
	}
	s.kept = append(s.kept, *record)
	s.size += length(record.Key) + length(record.Value)
}
