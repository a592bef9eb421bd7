package trend

import (
	"maps"
	"slices"
	"time"

	"wordburst/pipeline/study"
	"wordburst/pipeline/track"
	"wordburst/source"
)

// A Unit is a length of period, as the layout of a period's name.
type Unit string

// The units. Times are in UTC.
const (
	Year  Unit = "2006"
	Month Unit = "2006-01"
	Day   Unit = time.DateOnly
)

// ErrNoPeriods is the reason why a corpus has no course over time.
const ErrNoPeriods study.Refusal = "the posts' dates do not span two periods"

// A Period is one in which something was written.
type Period struct {
	Name  string
	Start int64 // in Unix milliseconds
	Words uint64
}

// startOf returns the start of the period that holds a passage, or [source.NoTime].
func (u Unit) startOf(p track.Passage) int64 {
	if p.Post.Time == source.NoTime {
		return source.NoTime
	}
	year, month, day := time.UnixMilli(p.Post.Time).UTC().Date()
	switch u {
	case Year:
		month, day = time.January, 1
	case Month:
		day = 1
	}
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).UnixMilli()
}

// A calendar is an archive's periods, in order.
type calendar struct {
	unit    Unit
	periods []Period
	index   map[int64]int32 // by start
}

const undated = -1

func calendarOf(text *track.Text, unit Unit) *calendar {
	words := map[int64]uint64{}
	for _, p := range text.Passages {
		if p.Post.Words > 0 && p.Post.Time != source.NoTime {
			words[unit.startOf(p)] += uint64(p.Post.Words)
		}
	}
	c := &calendar{unit: unit, index: map[int64]int32{source.NoTime: undated}}
	for i, start := range slices.Sorted(maps.Keys(words)) {
		c.index[start] = int32(i)
		c.periods = append(c.periods, Period{time.UnixMilli(start).UTC().Format(string(unit)), start, words[start]})
	}
	return c
}

// periodOf returns the index of a passage's period, or undated.
func (c *calendar) periodOf(p track.Passage) int32 { return c.index[c.unit.startOf(p)] }

func perMillion(uses, words uint64) float64 { return 1e6 * float64(uses) / float64(words) }
