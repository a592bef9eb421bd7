package ledger

import (
	"fmt"
	"time"
)

const (
	pieceBytes = 512 << 10
	// leastMessageLimit leaves room for a piece's key and its batch's header.
	leastMessageLimit = 600 << 10
)

// A Manifest says where the pieces of a checkpoint are.
type Manifest struct {
	Lane   int   `json:"lane"`
	Offset int64 `json:"offset"` // of the first record that it has not counted
	// Digest keeps apart the pieces of two writers whose bytes differ, as those of two versions may.
	Digest string    `json:"digest"`
	Time   time.Time `json:"time"`

	Pieces    int   `json:"pieces"`
	Partition int   `json:"partition"`
	From      int64 `json:"from"` // no piece lies before this offset
}

// ID is the same for all copies of one checkpoint.
func (m *Manifest) ID() string { return fmt.Sprintf("%d/%d/%s", m.Lane, m.Offset, m.Digest) }

func (m *Manifest) key() string      { return "manifest/" + m.ID() }
func (m *Manifest) begunKey() string { return "begun/" + m.ID() }

func (m *Manifest) pieceKeys() (keys []string) {
	for i := range m.Pieces {
		keys = append(keys, fmt.Sprintf("piece/%s/%d", m.ID(), i))
	}
	return keys
}

// Newest returns the manifest of the checkpoint that has counted the most of a lane, or nil.
func (l *Ledger) Newest(lane int) (newest *Manifest) {
	for _, e := range l.entries(func(e entry) bool { return e.Manifest != nil && e.Manifest.Lane == lane }) {
		if newest == nil || e.Manifest.Offset > newest.Offset {
			newest = e.Manifest
		}
	}
	return newest
}

// Lanes returns one more than the highest lane that has a checkpoint.
func (l *Ledger) Lanes() (count int) {
	for _, e := range l.entries(func(e entry) bool { return e.Manifest != nil }) {
		count = max(count, e.Manifest.Lane+1)
	}
	return count
}
