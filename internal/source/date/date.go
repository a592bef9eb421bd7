// Package date reads the dates of mail and news as they are really written.
// Unlike [time.Parse], it never consults the host's zone.
package date

import "time"

// The years in which a post can have been written. 1970 is what an unset clock
// says, and two-digit years end at 2049 (RFC 5322, section 4.3).
const (
	firstYear = 1971
	lastYear  = 2049
)

// Parse returns a date in Unix milliseconds, or false if it is incomplete,
// impossible or absurd. No zone, or an unknown one, is UTC; no time is midnight.
func Parse(text []byte) (int64, bool) {
	s := scanner{rest: text}
	s.scan()
	year, month, day := s.calendar()
	midnight := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year < firstYear || year > lastYear || month < 1 || month > 12 || midnight.Day() != day || day > 31 {
		return 0, false
	}
	if s.hour > 24 || s.minute > 59 || s.second > 61 {
		return 0, false
	}
	return 1000 * (midnight.Unix() + int64(3600*s.hour+60*(s.minute-s.offset)+s.second)), true
}

// calendar decides which number is which. It gives month 0 if some are missing.
func (s *scanner) calendar() (year, month, day int) {
	a, b, c := s.numbers[0], s.numbers[1], s.numbers[2]
	switch {
	case s.month != 0 && s.count >= 2 && a > 31:
		return fullYear(a), s.month, b
	case s.month != 0 && s.count >= 2:
		return fullYear(b), s.month, a
	case s.count < 3:
		return 0, 0, 0
	case a > 31:
		return fullYear(a), b, c
	case a > 12 || s.dotted:
		return fullYear(c), b, a
	}
	return fullYear(c), a, b
}

// fullYear completes short years, and the "100" and "19100" that faulty
// programs wrote for 2000.
func fullYear(year int) int {
	switch {
	case year < 50:
		return 2000 + year
	case year < 1000:
		return 1900 + year
	case year >= 19100:
		return year - 19000 + 1900
	}
	return year
}
