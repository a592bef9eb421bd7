package pipeline

import (
	"bytes"

	"wordburst/pipeline/lane"
	"wordburst/source"
)

// An Outcome is what one record of a feed turned out to be: a post, or the reason for none.
type Outcome struct {
	lane.Arrival
	Dropped source.Reason
	Record  int // its index among those read
}

// ReadEach is [PostReader.Read] for a feed, which must be able to stop after any record.
func (r *PostReader) ReadEach(records []source.Arrival) []Outcome {
	outcomes, ids := make([]Outcome, 0, len(records)), make([]uint32, 0, likelyWords(records))
	for i := range records {
		record := &records[i]
		if isPost := r.parse(&record.Record); !isPost && isPadding(&record.Record) {
			continue
		} else if !isPost { // the rest of a message that was taken for whole
			r.post.Dropped = source.Malformed
		}
		o := Outcome{Dropped: r.post.Dropped, Record: i}
		if o.Offset, o.Time = record.Offset, source.NoTime; o.Dropped == "" {
			post := r.record(&record.Record)
			ids = r.tokenise(ids, r.post.Text, &post)
			o.Arrival = lane.Arrival{Post: post, IDs: ids[post.Start:], Plain: record.Plain, Received: record.Received}
		}
		outcomes = append(outcomes, o)
	}
	clear(r.origins) // an endless stream could name endless groups
	return outcomes
}

// isPadding reports whether a record that is no post is a file's preamble, or blank.
func isPadding(record *source.Record) bool {
	return record.Offset == 0 || len(bytes.TrimSpace(record.Data)) == 0
}

func likelyWords(records []source.Arrival) (words int) {
	const bytesPerWord = 7
	for i := range records {
		words += len(records[i].Data)
	}
	return words / bytesPerWord
}

// WorkerCount returns the number of workers that the options ask for.
func (o Options) WorkerCount() int { return o.withDefaults().Workers }
