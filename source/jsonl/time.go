package jsonl

import (
	"math"
	"strconv"
	"strings"
	"time"

	"wordburst/source"
)

// Times outside the years that RFC 3339 can write are not believed, nor is the
// first instant of year 1, which Go and .NET write for "unset".
var (
	earliest = time.Time{}.UnixMilli()
	latest   = time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli()
)

// parseTime reads a date or an epoch time as Unix milliseconds.
func parseTime(text string) int64 {
	parse := parseEpoch
	text = strings.TrimSpace(text)
	if len(text) >= len(time.DateOnly) && (text[4] == '-' || text[4] == '/') {
		parse = parseDate
	}
	if text != "" {
		if ms := parse(text); earliest < ms && ms < latest {
			return ms
		}
	}
	return source.NoTime
}

// parseEpoch tells units by size: 1e11 is the year 5138 in seconds, and 1973 in
// milliseconds. Microseconds and nanoseconds follow at steps of 1000.
func parseEpoch(text string) int64 {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(number) < 1e20) {
		return source.NoTime
	}
	if math.Abs(number) < 1e11 {
		number *= 1000
	}
	for math.Abs(number) >= 1e14 {
		number /= 1000
	}
	return int64(math.Round(number))
}

// No layout has a zone's name, which time.Parse would look up on the host.
var layouts = []string{
	time.RFC3339, "2006-01-02T15:04:05", time.DateOnly,
	"2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07",
	"2006-01-02T15:04", "2006-01-02T15:04Z07:00",
}

func parseDate(text string) int64 {
	text = likeRFC3339(text)
	for _, layout := range layouts {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return t.UnixMilli()
		}
	}
	return source.NoTime
}

// likeRFC3339 respells the dates that databases and pandas write.
func likeRFC3339(text string) string {
	text = strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), " UTC"), " GMT")
	text = strings.Replace(text, "/", "-", 2)
	if len(text) > len(time.DateOnly) && text[len(time.DateOnly)] == ' ' {
		text = strings.Replace(text, " ", "T", 1)
	}
	return strings.ReplaceAll(text, " ", "")
}
