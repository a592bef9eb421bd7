package live

import (
	"fmt"
	"time"

	"wordburst/internal/live/lane"
	"wordburst/source"
)

// MaxSilence is how long a stream may take to answer, even with nothing, before it counts as stalled.
const MaxSilence = 15 * time.Second

// OutputAway is the trouble of a run whose last table could not be written.
const OutputAway = "an output is unavailable"

// health is what a process knows of itself. No result depends on it.
type health struct {
	started, checkpointed, lastRecord time.Time
	outputsBehind, alertsBehind       bool
	lostOffsets, lostRejections       int64
}

// A Status says how a watcher is doing.
type Status struct {
	Input string `json:"input"`
	// Trouble is empty while all is well, however quiet the forum is.
	Trouble string `json:"trouble,omitempty"`
	lane.Status
	EventTime time.Time             `json:"event_time,omitzero"`
	Lag       int64                 `json:"lag"`
	Streams   []source.StreamStatus `json:"partitions"`

	Started    time.Time `json:"started"`
	LastRecord time.Time `json:"last_record,omitzero"`
	// Checkpointed is the last moment at which the checkpoint held all that was counted.
	Checkpointed   time.Time `json:"checkpointed,omitzero"`
	LostOffsets    int64     `json:"lost_offsets"`
	LostRejections int64     `json:"lost_dead_letters"`
}

// Status is cheap.
func (w *Watcher) Status() Status {
	w.mu.Lock()
	defer w.mu.Unlock()
	h := w.health
	s := Status{
		Input: w.config.Identity.Input, Status: w.lane.Status(), Streams: []source.StreamStatus{}, Started: h.started.UTC(),
		LastRecord: h.lastRecord.UTC(), Checkpointed: h.checkpointed.UTC(), LostOffsets: h.lostOffsets, LostRejections: h.lostRejections,
	}
	if s.Clock != source.NoTime {
		s.EventTime = time.UnixMilli(s.Clock).UTC()
	}
	for _, q := range w.queues {
		s.Lag += q.lag
		s.Streams = append(s.Streams, source.StreamStatus{Name: q.stream.Name(), Lag: q.lag, Silence: q.silence().Seconds()})
	}
	s.Trouble = w.trouble()
	return s
}

func (w *Watcher) trouble() string {
	for _, q := range w.queues {
		if silence := q.silence(); silence > MaxSilence {
			return fmt.Sprintf("%s has not answered for %v", w.config.Server, silence.Round(time.Second))
		}
	}
	switch {
	case len(w.queues) == 0:
		return w.config.Server + " has not answered yet"
	case time.Since(w.health.checkpointed) > 2*w.config.CheckpointEvery+time.Minute:
		return "checkpoints have stalled"
	case w.health.outputsBehind || w.health.alertsBehind:
		return OutputAway
	}
	return ""
}

func (w *Watcher) note(change func(*health)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.health)
}

// Add takes in the figures of another lane of the same forum, but for its streams and lag.
func (s *Status) Add(other Status) {
	s.Status.Add(other.Status)
	s.EventTime, s.LastRecord = later(s.EventTime, other.EventTime), later(s.LastRecord, other.LastRecord)
	s.LostOffsets += other.LostOffsets
	s.LostRejections += other.LostRejections
}
