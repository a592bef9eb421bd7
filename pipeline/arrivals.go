package pipeline

import (
	"wordburst/pipeline/collate"
	"wordburst/source"
)

// An Arrival is a post as it is read from a feed.
type Arrival struct {
	collate.Post
	IDs []uint32 // its marked words, by the reader's dictionary
	// Part is that of its [source.Place].
	Part string
	// Plain marks bare text, which counts by itself even among threads.
	Plain bool
	// Received is the time of plain text that has none, or [source.NoTime].
	Received int64
}

// An Outcome is what one record of a feed turned out to be: a post, or the reason for none.
type Outcome struct {
	Arrival
	Dropped source.Reason
	Record  int // its index among those read
}

// ReadEach is [PostReader.Read] for a feed, which must be able to stop after any record.
func (r *PostReader) ReadEach(records []source.Arrival) []Outcome {
	outcomes := make([]Outcome, 0, len(records))
	var kept []int
	for i := range records {
		record := &records[i]
		// What is no post, but is malformed, is the rest of a message that was taken for whole.
		if isPost := r.parse(&record.Record); !isPost && (record.Offset == 0 || r.post.Dropped != source.Malformed) {
			continue
		}
		for more := true; more; more = r.nextEnclosed(&record.Record) {
			outcomes = append(outcomes, Outcome{Dropped: r.post.Dropped, Record: i})
			o := &outcomes[len(outcomes)-1]
			o.Offset, o.Time = record.Offset, source.NoTime
			if o.Dropped == "" {
				o.Arrival, kept = Arrival{Post: r.record(&record.Record), Part: record.Part, Plain: record.Plain, Received: record.Received}, append(kept, len(outcomes)-1)
				r.keepText()
			}
		}
	}
	const bytesPerWord = 5
	ids := r.tokenise(make([]uint32, len(r.prose.bytes)/bytesPerWord+64), func(i int) *collate.Post { return &outcomes[kept[i]].Post })
	for _, i := range kept {
		o := &outcomes[i]
		o.IDs = ids[o.Start:][:o.Words]
	}
	clear(r.origins) // an endless stream could name endless groups
	return outcomes
}
