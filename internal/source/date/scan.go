package date

// A scanner collects the parts of a date in whatever order they come, which
// covers RFC 5322, RFC 850, ctime and ISO 8601 without trying layouts in turn.
type scanner struct {
	rest []byte

	numbers [3]int // day, year and perhaps month, as they came
	count   int
	dotted  bool // as in 9.3.1997, where the day is first
	month   int  // if it was named

	hour, minute, second int
	offset               int // minutes east of UTC

	hasClock, hasZone, hasOffset bool
}

func (s *scanner) scan() {
	for len(s.rest) > 0 {
		switch c := s.rest[0]; {
		case isDigit(c):
			s.numberOrClock()
		case isLetter(c):
			s.word()
		case s.atOffset():
			s.numericZone()
		case c == '(' && s.hasZone && s.count >= 2:
			return
		default:
			s.rest = s.rest[1:]
		}
	}
}

func (s *scanner) numberOrClock() {
	n, _ := s.number()
	switch {
	case !s.hasClock && s.skip(':'):
		s.clock(n)
	case s.count < len(s.numbers):
		s.numbers[s.count] = n
		s.count++
		s.dotted = s.dotted || s.skip('.')
	}
}

func (s *scanner) clock(hour int) {
	s.hasClock, s.hour = true, hour
	s.minute, _ = s.number()
	if s.skip(':') {
		s.second, _ = s.number()
	}
	if s.skip('.') {
		s.number()
	}
}

// atOffset tells the sign of a zone from the hyphens of 9-Mar-97.
func (s *scanner) atOffset() bool {
	return (s.rest[0] == '+' || s.rest[0] == '-') && s.hasClock && len(s.rest) > 1 && isDigit(s.rest[1]) &&
		(s.count >= 2 || s.count == 1 && s.month != 0)
}

func (s *scanner) numericZone() {
	sign := 1
	if s.rest[0] == '-' {
		sign = -1
	}
	s.rest = s.rest[1:]
	hours, digits := s.number()
	minutes := 0
	if digits > 2 {
		hours, minutes = hours/100, hours%100
	} else if s.skip(':') {
		minutes, _ = s.number()
	}
	if !s.hasOffset && hours < 24 && minutes < 60 {
		s.offset, s.hasZone, s.hasOffset = sign*(60*hours+minutes), true, true
	}
}

func (s *scanner) word() {
	var buffer [len("september") + 1]byte
	text, n := s.rest, 0
	for ; n < len(text) && isLetter(text[n]); n++ {
		buffer[min(n, len(buffer)-1)] = text[n] | 0x20
	}
	word := buffer[:min(n, len(buffer))]
	s.rest = text[n:]
	if s.month == 0 {
		s.month = monthNumber(word)
	}
	if s.hasClock {
		s.wordAfterClock(word)
	}
}

func (s *scanner) wordAfterClock(word []byte) {
	switch {
	case string(word) == "am" && s.hour == 12:
		s.hour = 0
	case string(word) == "pm" && s.hour < 12:
		s.hour += 12
	case string(word) == "dst" && s.hasZone && !s.hasOffset:
		s.offset += 60
	case !s.hasZone:
		s.offset, s.hasZone = zones[string(word)]
	}
}

// number reads digits. It stops growing long before it could overflow.
func (s *scanner) number() (value, digits int) {
	text := s.rest
	for ; digits < len(text) && isDigit(text[digits]); digits++ {
		value = min(10*value+int(text[digits]-'0'), 1e6)
	}
	s.rest = text[digits:]
	return value, digits
}

func (s *scanner) skip(c byte) bool {
	found := len(s.rest) > 0 && s.rest[0] == c
	if found {
		s.rest = s.rest[1:]
	}
	return found
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
