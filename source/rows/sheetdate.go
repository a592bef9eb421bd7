package rows

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"wordburst/internal/source/date"
	"wordburst/source"
)

// A numericDate is one such as 1/2/22, with whatever follows it.
type numericDate struct {
	numbers [3]int
	dotted  bool
	hasYear bool // first, in four digits
	rest    string
}

func cutNumericDate(text string) (d numericDate, ok bool) {
	var separator byte
	for i := range d.numbers {
		digits := 0
		for ; digits < len(text) && text[digits]-'0' <= 9; digits++ {
			d.numbers[i] = 10*d.numbers[i] + int(text[digits]-'0')
		}
		text = text[digits:]
		if digits == 0 || digits == 3 || digits > 4 || i < 2 && text == "" {
			return d, false
		} else if i == 0 {
			separator, d.hasYear = text[0], digits == 4
		}
		if i < 2 && (text[0] != separator || strings.IndexByte("/.-", separator) < 0) {
			return d, false
		} else if i < 2 {
			text = text[1:]
		}
	}
	d.dotted, d.rest = separator == '.', text
	return d, true
}

// order returns the only clock under which the date exists, if there is one.
func (d numericDate) order() clock {
	switch {
	case d.hasYear:
		return anyTime
	case d.numbers[0] > 12:
		return dayFirst
	case d.numbers[1] > 12:
		return monthFirst
	}
	return anyTime
}

func (d numericDate) isAmbiguous() bool { return !d.hasYear && !d.dotted }

// millis gives no time unless the order is known, lest some of a file's dates be read and others not.
func (d numericDate) millis(c clock) int64 {
	day, month, year := d.numbers[0], d.numbers[1], d.numbers[2]
	switch {
	case d.hasYear:
		day, year = year, day
	case c == monthFirst:
		day, month = month, day
	case c != dayFirst && !d.dotted:
		return source.NoTime
	}
	if year < 100 {
		year = 1969 + (year+31)%100 // as POSIX reads two digits
	}
	const base, baseMillis = "1 Jan 2000 ", 946_684_800_000
	var buffer [64]byte
	timed, ok := date.Parse(append(append(buffer[:0], base...), d.rest...))
	midnight := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if !ok || midnight.Day() != day || int(midnight.Month()) != month {
		return source.NoTime
	}
	return midnight.UnixMilli() + timed - baseMillis
}

func parseSerial(text string) int64 {
	const daysTo1970, secondsInDay = 25569, 24 * 60 * 60
	days, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || !(math.Abs(days) < 1e7) {
		return source.NoTime
	}
	return 1000 * int64(math.Round((days-daysTo1970)*secondsInDay))
}

// clockOf finds how a file writes times. If its dates could be read both ways, it returns one of them.
func clockOf(times []string, isSheet bool) (c clock, ambiguous string) {
	orders := map[clock]bool{}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, text := range times {
		if d, ok := cutNumericDate(text); ok && d.isAmbiguous() {
			orders[d.order()], ambiguous = true, cmp.Or(ambiguous, text)
		} else if number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil {
			lowest, highest = min(lowest, number), max(highest, number)
		}
	}
	switch {
	case orders[dayFirst] && !orders[monthFirst]:
		return dayFirst, ""
	case orders[monthFirst] && !orders[dayFirst]:
		return monthFirst, ""
	case lowest < 1000 && highest < 1e6 && lowest < highest:
		return seconds, ambiguous
	case isSheet && 20_000 < lowest && lowest <= highest && highest < 80_000: // 1954 to 2119
		return serialDays, ambiguous
	}
	return anyTime, ambiguous
}
