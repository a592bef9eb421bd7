package source

import "context"

// A Feed is an input that need never end.
type Feed interface {
	// Start is called once, with the positions of a checkpoint, or nil at first.
	// It returns the positions from which it will read, and may change saved.
	Start(ctx context.Context, saved Positions) (Positions, error)

	// Streams returns the streams that it has not returned before, and waits if
	// there are none. It returns io.EOF once there can be no more.
	Streams(ctx context.Context) ([]Stream, error)
}

// A Stream is a part of a feed whose records have an order, such as a partition.
type Stream interface {
	// Name is the stream's name in logs and metrics.
	Name() string

	// Next returns what has arrived since the last call. While all is well it
	// returns within about a second, with nothing if need be, and at once the first
	// time. It returns io.EOF if the stream has ended; any other error ends the run.
	Next(ctx context.Context) (Delivery, error)
}

// A Delivery is the next records of a stream.
type Delivery struct {
	Records []Arrival
	// Moves are the positions that change once all the records are counted. If a
	// feed has several streams, each must also be able to go on from the Offset of
	// any record, under the position of its own name.
	Moves Positions
	// Backlog is how much more could be read now: offsets of a topic, bytes of files.
	Backlog int64
	// Lost is how many offsets before these had been deleted unread.
	Lost int64
}

// An Arrival is a record of a feed.
type Arrival struct {
	Record
	// Key and Value are the record as it was sent.
	Key, Value []byte
	// Part is that of its [Place], if the feed is a [Rereader].
	Part string
	// Plain marks bare text, which can have no thread.
	Plain bool
	// Received is when it was read in Unix milliseconds, or [NoTime] if it has a time of its own.
	Received int64
}

// Positions say where reading goes on, by partition or file.
type Positions map[string]Position

// A Position is the place of the first record that is not yet counted.
type Position struct {
	Offset int64 `json:"offset"`

	Format   string `json:"format,omitempty"`   // of a file
	Mark     uint64 `json:"mark,omitempty"`     // knows the file or topic by what it holds near Offset
	Skipping bool   `json:"skipping,omitempty"` // Offset is within an oversize post of a file

	// Gone, in a move, removes the position.
	Gone bool `json:"-"`
}

// Apply makes moves.
func (p Positions) Apply(moves Positions) {
	for name, position := range moves {
		p[name] = position
		if position.Gone {
			delete(p, name)
		}
	}
}
