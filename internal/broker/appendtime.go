package broker

import (
	"bufio"
	"bytes"
	"io"
	"sync"
	"time"

	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/fetch"
)

// A timedFetch also finds when the broker appended each batch. On a topic with
// LogAppendTime that is the records' time, but kafka-go gives their producer's.
type timedFetch struct {
	*fetch.Request
	version int16
}

type timedResponse struct {
	*fetch.Response
	appended appendTimes
}

// rawResponse is a response as far as its batches, which stay undecoded.
type rawResponse struct {
	Size, Correlation int32 `kafka:"min=v0,max=v11"`
	Throttle          int32 `kafka:"min=v1,max=v11"`
	Error             int16 `kafka:"min=v7,max=v11"`
	Session           int32 `kafka:"min=v7,max=v11"`
	Topics            []struct {
		Name       string `kafka:"min=v0,max=v11"`
		Partitions []struct {
			Number  int32                       `kafka:"min=v0,max=v11"`
			Error   int16                       `kafka:"min=v0,max=v11"`
			End     int64                       `kafka:"min=v0,max=v11"`
			Stable  int64                       `kafka:"min=v4,max=v11"`
			Start   int64                       `kafka:"min=v5,max=v11"`
			Aborted []fetch.ResponseTransaction `kafka:"min=v4,max=v11"`
			Replica int32                       `kafka:"min=v11,max=v11"`
			Batches []byte                      `kafka:"min=v0,max=v11"`
		} `kafka:"min=v0,max=v11"`
	} `kafka:"min=v0,max=v11"`
}

var responses = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (f *timedFetch) Required(versions map[protocol.ApiKey]int16) bool {
	f.version = versions[protocol.Fetch]
	return true
}

func (f *timedFetch) RawExchange(conn io.ReadWriter) (protocol.Message, error) {
	raw := responses.Get().(*bytes.Buffer)
	defer responses.Put(raw)
	raw.Reset()
	// A connection has one request at a time, so the buffer cannot read past this response.
	tee := struct {
		*bufio.Reader
		io.Writer
	}{bufio.NewReader(io.TeeReader(conn, raw)), conn}
	message, err := protocol.RoundTrip(tee, f.version, 0, clientID, f.Request)
	if err != nil {
		return nil, err
	}
	response := &timedResponse{Response: message.(*fetch.Response)}
	if topics := response.Topics; len(topics) == 0 || len(topics[0].Partitions) == 0 || topics[0].Partitions[0].RecordSet.Attributes&logAppendTime == 0 {
		return response, nil
	}
	var undecoded rawResponse
	if err := protocol.Unmarshal(raw.Bytes(), f.version, &undecoded); err != nil {
		return nil, err
	}
	response.appended = appendTimesIn(undecoded.Topics[0].Partitions[0].Batches)
	return response, nil
}

// appendTimes are in the order of their offsets.
type appendTimes []appendTime

type appendTime struct {
	first, last int64
	time        time.Time
}

func appendTimesIn(batches []byte) (times appendTimes) {
	for len(batches) >= batchHead {
		if batches[versionAt] == batchVersion && wire.Uint16(batches[attributesAt:])&logAppendTime != 0 {
			first, when := int64(wire.Uint64(batches)), time.UnixMilli(int64(wire.Uint64(batches[maxTimeAt:])))
			times = append(times, appendTime{first, first + int64(wire.Uint32(batches[lastDeltaAt:])), when.UTC()})
		}
		batches = batches[min(len(batches), lengthAt+sizeBytes+int(wire.Uint32(batches[lengthAt:]))):] // the last may be cut short
	}
	return times
}

func (times appendTimes) stamp(records []Record) {
	for i := 0; i < len(records) && len(times) > 0; {
		switch r, batch := &records[i], times[0]; {
		case r.Offset > batch.last:
			times = times[1:]
			continue
		case r.Offset >= batch.first:
			r.Created, r.Time = r.Time, batch.time
		}
		i++
	}
}
