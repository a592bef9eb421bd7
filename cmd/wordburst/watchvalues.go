package main

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A period is a positive duration, which may also be in days.
type period struct{ time.Duration }

func (p *period) UnmarshalText(text []byte) (err error) {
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

func (p period) MarshalJSON() ([]byte, error) { return json.Marshal(p.String()) }

// An origin is where a first run starts.
type origin struct {
	text string
	end  bool
	time moment
}

func (o *origin) UnmarshalText(text []byte) error {
	*o = origin{text: string(text), end: string(text) == "end"}
	if o.end || o.text == "beginning" {
		return nil
	} else if err := o.time.UnmarshalText(text); err != nil {
		return fmt.Errorf("expected beginning, end or a date: %w", err)
	}
	return nil
}

func (o origin) MarshalJSON() ([]byte, error) { return json.Marshal(o.text) }
