package live

import (
	"context"
	"slices"

	"wordburst/pipeline"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// badReasons are those for which a record is at fault, not merely unwanted.
var badReasons = []source.Reason{source.Malformed, source.TooLarge, source.TooDeep}

// A reader is one worker's state.
type reader struct {
	*pipeline.PostReader
	dictionary *token.Dictionary
}

func newReaders(workers int) chan *reader {
	readers := make(chan *reader, workers)
	for range workers {
		readers <- &reader{}
	}
	return readers
}

// A batch is a delivery on its way to the lane. It keeps none of the raw records.
type batch struct {
	moves         source.Positions
	backlog, lost int64

	parsed     chan struct{} // closed once the rest is set
	outcomes   []pipeline.Outcome
	dictionary *token.Dictionary
	abandoned  bool // its bad records may not have been kept, so it must be read again
}

// parse waits for a free worker, and leaves the delivery to it.
func (w *Watcher) parse(ctx context.Context, stream string, delivery source.Delivery) *batch {
	p := &batch{moves: delivery.Moves, backlog: delivery.Backlog, lost: delivery.Lost, parsed: make(chan struct{})}
	if len(delivery.Records) == 0 {
		close(p.parsed)
		return p
	}
	r := <-w.readers
	go func() {
		defer close(p.parsed)
		p.dictionary = w.dictionary.Load()
		if r.dictionary != p.dictionary {
			*r = reader{pipeline.NewPostReader(p.dictionary, w.config.Reading), p.dictionary}
		}
		p.outcomes = r.ReadEach(delivery.Records)
		w.readers <- r
		p.abandoned = !w.reject(ctx, rejections(stream, delivery.Records, p.outcomes))
	}()
	return p
}

func rejections(stream string, records []source.Arrival, outcomes []pipeline.Outcome) (bad []Rejection) {
	for i := range outcomes {
		if o := &outcomes[i]; slices.Contains(badReasons, o.Dropped) {
			bad = append(bad, Rejection{records[o.Record], stream, o.Dropped})
		}
	}
	return bad
}

// reject reports false if it was stopped before it was done.
func (w *Watcher) reject(ctx context.Context, bad []Rejection) (done bool) {
	if len(bad) == 0 {
		return true
	}
	w.config.Log.Warn("bad records", "count", len(bad), "in", bad[0].File, "partition", bad[0].Stream,
		"first_offset", bad[0].Offset, "first_reason", bad[0].Reason)
	if w.config.Reject == nil {
		return true
	}
	lost := w.config.Reject(ctx, bad)
	w.note(func(v *health) { v.lostRejections += int64(lost) })
	return lost == 0 || ctx.Err() == nil
}
