// Package checkpoint stores a lane together with the positions that it has reached.
// docs/checkpoint-format.md gives the format.
package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"wordburst/internal/live/lane"
	"wordburst/internal/sealed"
	"wordburst/source"
)

var kind = sealed.Kind{Magic: "wordburst checkpoint\x00", Version: 2}

const maxName = 1 << 16

// ErrMismatch means that a checkpoint is sound, but belongs to another run.
var ErrMismatch = errors.New("made for another run")

// An Identity says what is read, and how.
type Identity struct {
	Input string `json:"input"`
	// Reading holds, by flag, the settings that turn records into posts. Absent is empty.
	Reading map[string]string `json:"reading"`
}

// A Checkpoint is a stored run.
type Checkpoint struct {
	Identity
	Positions source.Positions
	Lane      *lane.Lane
}

// Write stores a lane that has counted exactly the records before positions.
func Write(to io.Writer, identity Identity, positions source.Positions, snapshot *lane.Snapshot) error {
	return kind.Write(to, func(w *sealed.Writer) {
		w.JSON(identity)
		writePositions(w, positions)
		snapshot.Encode(w)
	})
}

// Read reads what [Write] wrote.
func Read(from io.Reader) (*Checkpoint, error) { return read(kind.Read, from) }

func read(open func(io.Reader, func(*sealed.Reader)) error, from io.Reader) (*Checkpoint, error) {
	c := &Checkpoint{}
	err := open(from, func(r *sealed.Reader) {
		r.JSON(&c.Identity)
		c.Positions = readPositions(r)
		c.Lane = lane.Decode(r)
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Check returns [ErrMismatch] unless a run can go on from c.
func (c *Checkpoint) Check(identity Identity, settings lane.Settings) error {
	return Terms{c.Identity, c.Lane.Settings()}.Check(Terms{identity, settings})
}

// Terms are all that a run's counts depend on besides its records.
type Terms struct {
	Identity
	Lane lane.Settings `json:"lane"`
}

// Check returns [ErrMismatch] unless the terms now are the same.
func (t Terms) Check(now Terms) error {
	if difference := cmp.Or(t.difference(now.Identity), t.Lane.Difference(now.Lane)); difference != "" {
		return fmt.Errorf("%w: now %s", ErrMismatch, difference)
	}
	return nil
}

func (i Identity) difference(other Identity) string {
	if i.Input != other.Input {
		return fmt.Sprintf("the input is %s, not %s", other.Input, i.Input)
	}
	for _, flag := range slices.Concat(slices.Sorted(maps.Keys(i.Reading)), slices.Sorted(maps.Keys(other.Reading))) {
		if i.Reading[flag] != other.Reading[flag] {
			return fmt.Sprintf("%s is %q, not %q", flag, other.Reading[flag], i.Reading[flag])
		}
	}
	return ""
}

func writePositions(w *sealed.Writer, positions source.Positions) {
	w.Uint(uint64(len(positions)))
	for _, name := range slices.Sorted(maps.Keys(positions)) {
		w.Text(name) // not in the JSON, as a file's name need not be UTF-8
		w.JSON(positions[name])
	}
}

func readPositions(r *sealed.Reader) source.Positions {
	positions := source.Positions{}
	for n := r.Uint(); n > 0 && r.OK(); n-- {
		var p source.Position
		name := r.Text(maxName)
		r.JSON(&p)
		r.Require(0 <= p.Offset && p.Offset < math.MaxInt64, "a position is out of range")
		positions[name] = p
	}
	return positions
}
