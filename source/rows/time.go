package rows

import (
	"math"
	"strconv"
	"strings"
	"time"

	"wordburst/internal/source/date"
	"wordburst/source"
)

// Times outside the years that RFC 3339 can write are not believed, nor is the
// first instant of year 1, which Go and .NET write for "unset".
var (
	earliest = time.Time{}.UnixMilli()
	latest   = time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli()
)

// A clock settles the times that mean one thing in one file and another in the next.
type clock int

const (
	anyTime    clock = iota
	dayFirst         // 1/2/2022 is in February
	monthFirst       // it is in January
	seconds          // 1859 is no year, as the file counts from about zero
	serialDays       // 44563.5 is a spreadsheet's day
)

var clocks = map[source.DateOrder]clock{source.DayFirst: dayFirst, source.MonthFirst: monthFirst}

// parse reads a date or an epoch time as Unix milliseconds.
func (c clock) parse(text string) int64 {
	var ms int64
	text = strings.TrimSpace(text)
	numeric, isNumeric := cutNumericDate(text)
	switch {
	case text == "":
		return source.NoTime
	case len(text) >= len("2006-01") && (text[4] == '-' || text[4] == '/') && isDigits(text[:4]):
		ms = parseDate(text)
	case isNumeric:
		ms = numeric.millis(c)
	case namesMonth(text):
		ms = parseMailDate(text)
	case c == seconds:
		ms = parseEpoch(text)
	case c == serialDays:
		ms = parseSerial(text)
	default:
		ms = parseNumber(text)
	}
	if ms <= earliest || ms >= latest {
		return source.NoTime
	}
	return ms
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

func namesMonth(text string) bool {
	if !strings.ContainsAny(text, " -") {
		return false
	}
	for month := time.January; month <= time.December; month++ {
		for i := range len(text) - 2 {
			if name := month.String(); text[i]|0x20 == name[0]|0x20 && strings.EqualFold(text[i:i+3], name[:3]) {
				return true
			}
		}
	}
	return false
}

// parseMailDate also reads Twitter's dates, and a spreadsheet's that name the month.
func parseMailDate(text string) int64 {
	if ms, ok := date.Parse([]byte(text)); ok {
		return ms
	}
	for _, layout := range []string{"January 2, 2006", "2 January 2006", "Jan 2, 2006", "2 Jan 2006"} { // before there was mail
		if t, err := time.Parse(layout, text); err == nil {
			return t.UnixMilli()
		}
	}
	return source.NoTime
}

// parseNumber takes 1859, 20060115 and 20060115093000 for dates. As epoch times, they
// would lie in 1970 or after 2500.
func parseNumber(text string) int64 {
	const compact = "20060102150405"
	if n := len(text); (n == 4 || n == 8 || n == 14) && "1000" <= text && text < "2100" {
		if t, err := time.Parse(compact[:n], text); err == nil {
			return t.UnixMilli()
		}
	}
	return parseEpoch(text)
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
	"2006-01-02T15:04", "2006-01-02T15:04Z07:00", "2006-1-2T15:04:05", "2006-1-2T15:04", "2006-1-2", "2006-01",
	"2006-1-2T3:04:05PM", "2006-1-2T3:04PM",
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
	if !strings.Contains(text, "T") {
		text = strings.Replace(text, " ", "T", 1)
	}
	return strings.ReplaceAll(text, " ", "")
}
