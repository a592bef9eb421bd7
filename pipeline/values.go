package pipeline

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// A Date is a time, in UTC unless it names a zone.
type Date struct{ time.Time }

// UnmarshalText reads it as a flag gives it.
func (d *Date) UnmarshalText(text []byte) (err error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateOnly, "2006-01", "2006"} {
		d.Time, err = time.Parse(layout, string(text))
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("%q is not a date such as 2009, 2009-11, 2009-11-11 or 2009-11-11T08:00:00Z", text)
}

// A ByteSize is an amount of memory, such as 512MiB.
type ByteSize int64

const minMemory = 64 << 20

// UnmarshalText reads it as a flag gives it.
func (s *ByteSize) UnmarshalText(text []byte) error {
	n, err := humanize.ParseBytes(string(text))
	if err != nil || n < minMemory || n > math.MaxInt64 {
		return fmt.Errorf("%q is not a size of 64MiB or more, such as 2GiB", text)
	}
	*s = ByteSize(n)
	return nil
}

// A Period is a positive duration, which may also be in days.
type Period struct{ time.Duration }

// UnmarshalText reads it as a flag gives it.
func (p *Period) UnmarshalText(text []byte) (err error) {
	const maxDays = 100_000
	if days, found := strings.CutSuffix(string(text), "d"); !found {
		p.Duration, err = time.ParseDuration(string(text))
	} else if n, parseErr := strconv.ParseFloat(days, 64); parseErr == nil && 0 < n && n < maxDays {
		p.Duration = time.Duration(n * float64(24*time.Hour))
	} else {
		p.Duration = 0
	}
	if err != nil || p.Duration < time.Millisecond {
		return fmt.Errorf("%q is not a period such as 30s, 10m, 12h or 14d", text)
	}
	return nil
}

// MarshalJSON writes it as a flag takes it.
func (p Period) MarshalJSON() ([]byte, error) { return json.Marshal(p.String()) }

// A Start is where a first run starts.
type Start struct {
	text string
	End  bool
	Date Date
}

// UnmarshalText reads it as a flag gives it.
func (s *Start) UnmarshalText(text []byte) error {
	*s = Start{text: string(text), End: string(text) == "end"}
	if s.End || s.text == "beginning" {
		return nil
	} else if err := s.Date.UnmarshalText(text); err != nil {
		return fmt.Errorf("expected beginning, end or a date: %w", err)
	}
	return nil
}

// MarshalJSON writes it as a flag takes it.
func (s Start) MarshalJSON() ([]byte, error) { return json.Marshal(s.text) }
