package source

import (
	"context"
	"errors"
	"io"
)

// A Place is where a record is stored.
type Place struct {
	Part   string // its file or partition; empty if it cannot be read again
	Offset int64
}

// A Rereader can fetch records again. It is safe for concurrent use.
type Rereader interface {
	// Reread visits the records that are at some places now, which need not be those
	// that once were. It passes over a place that holds none.
	Reread(ctx context.Context, places []Place, visit func(Place, *Record)) error
}

// Scan is a [Rereader] that reads a source to its end, and so serves once. A place's part is a record's File.
type Scan struct{ Source }

// Reread implements [Rereader].
func (s Scan) Reread(ctx context.Context, places []Place, visit func(Place, *Record)) error {
	wanted := map[Place]bool{}
	for _, place := range places {
		wanted[place] = true
	}
	for batch := new(Batch); ; {
		if err := s.Next(ctx, batch); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for i, record := range batch.Records {
			if place := (Place{record.File, record.Offset}); wanted[place] {
				visit(place, &batch.Records[i])
			}
		}
	}
}
