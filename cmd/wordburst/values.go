package main

import (
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"
)

// A moment is a time on the command line, in UTC unless it names a zone.
type moment struct{ time.Time }

func (m *moment) UnmarshalText(text []byte) (err error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateOnly, "2006-01", "2006"} {
		m.Time, err = time.Parse(layout, string(text))
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("%q is not a date such as 2009, 2009-11, 2009-11-11 or 2009-11-11T08:00:00Z", text)
}

// A byteSize is an amount of memory, such as 512MiB.
type byteSize int64

const minMemory = 64 << 20

func (s *byteSize) UnmarshalText(text []byte) error {
	n, err := humanize.ParseBytes(string(text))
	if err != nil || n < minMemory || n > math.MaxInt64 {
		return fmt.Errorf("%q is not a size of 64MiB or more, such as 2GiB", text)
	}
	*s = byteSize(n)
	return nil
}
