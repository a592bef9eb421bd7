// Package pieces makes a reader of a decoder that gives its output a piece at a time.
package pieces

import "io"

// Reader returns what next appends, call after call, until it fails or returns io.EOF.
func Reader(next func(dst []byte) ([]byte, error)) io.Reader { return &reader{next: next} }

type reader struct {
	next        func([]byte) ([]byte, error)
	piece, rest []byte
	err         error
}

func (r *reader) Read(p []byte) (int, error) {
	for len(r.rest) == 0 {
		if r.err != nil {
			return 0, r.err
		}
		r.piece, r.err = r.next(r.piece[:0])
		r.rest = r.piece
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}
