package clean

import (
	"bytes"

	"wordburst/internal/ascii"
)

const (
	longestSignOff     = 10 // lines of text
	longestBareSignOff = 4  // when none of them is an address
	longestName        = 4  // words
	longestValediction = 24 // bytes
)

var (
	valedictions = phrasesOf(
		"regards", "best regards", "kind regards", "warm regards", "with regards", "with kind regards", "best", "best wishes",
		"all the best", "cheers", "yours", "sincerely", "yours sincerely", "sincerely yours", "thanks", "thank you",
		"many thanks", "thanks in advance", "thanks again", "tia", "hth", "good luck", "greetings", "saludos", "cordialement",
	)
	contactMarks = phrasesOf("http://", "https://", "www.", "phone", "tel:", "tel.", "fax", "mailto:")
	postscripts  = phrasesOf("ps ", "ps:", "ps.", "p.s", "pps", "btw", "[1]")

	afterValediction = ascii.SetOf(",.!")
	nameLead         = ascii.SetOf("- ")
	nameLetter       = ascii.SetOf(lowers + uppers + "-'.")
)

// A signOff sums up the last lines of a post, read upwards.
type signOff struct {
	top          line
	lines, prose int
	unsearched   int  // where the lines end that have not been searched for an address
	contact      bool // some line that has been holds one
	chatty       bool // some line is not a name, a title or a place
}

func (s *signOff) add(l line) {
	s.top = l
	s.lines++
	plainWords := ascii.CountPlainWords(l.text)
	if plainWords >= proseWords {
		s.prose++
	}
	s.chatty = s.chatty || plainWords > 2 || l.last() == '?' || l.last() == '!' || l.last() == ';'
}

// hasContact searches only when asked, as most posts end in plain prose.
func (c *Cleaner) hasContact(s *signOff) bool {
	if lines := c.body[s.top.start():s.unsearched]; !s.contact && len(lines) > 0 {
		c.lowered = ascii.AppendLower(c.lowered[:0], lines)
		s.contact, s.unsearched = hasAddress(c.lowered) || contactMarks.occurIn(c.lowered), s.top.start()
	}
	return s.contact
}

// trimSignOff removes a signature that has no mark from the end of the kept
// text: what follows a valediction, contact details under a rule, or a
// paragraph that starts with a name.
func (c *Cleaner) trimSignOff() {
	c.body, c.settled = c.out, 0
	end := len(c.out)
	s := signOff{top: blankAt(end), unsearched: end}
	filledUp := c.filledAbove(s.top)
	for s.lines < longestSignOff && s.prose <= mostProseInSignature && (s.lines < 2 || s.prose < s.lines || c.hasContact(&s)) {
		l := filledUp
		if l.blank() || len(l.text) > longestMarker || l.last() == ':' {
			break
		}
		text := c.fold(l.text[:min(len(l.text), longestValediction)])
		if len(text) == len(l.text) && valedictions.has(afterValediction.TrimEnd(text)) {
			if c.followsValediction(&s) {
				end = l.next()
			}
			break
		}
		if postscripts.open(text) {
			break
		}
		up := c.above(l)
		filledUp = up
		if up.blank() {
			filledUp = c.filledAbove(up)
		}
		s.add(l)
		if c.standsAlone(&s, up, filledUp) {
			end = l.start()
		}
	}
	c.out = c.out[:end]
}

func (c *Cleaner) followsValediction(s *signOff) bool {
	return ascii.CountWords(s.top.text) == 1 || nameWords(s.top.text) >= 2 || s.prose == 0 && c.hasContact(s)
}

// standsAlone reports whether s is a signature with no valediction to vouch for it,
// given the line above it and the nearest there with text.
func (c *Cleaner) standsAlone(s *signOff, up, filledUp line) bool {
	if filledUp.blank() || filledUp.last() == ':' || hasSuffix(filledUp.text, "...") {
		return false
	}
	return isRule(s.top.text) && c.hasContact(s) || (up.blank() || isRule(up.text)) && c.startsWithName(s)
}

func (c *Cleaner) startsWithName(s *signOff) bool {
	text := s.top.text[nameLead.Span(s.top.text):]
	switch words := nameWords(text); {
	case words == 0:
		return false
	case c.hasContact(s):
		return words >= 2 && s.prose == 0
	case s.lines == 1 && len(text) == len(s.top.text) && !c.mayBeSender(text, c.answers(s.top)):
		return false
	case words == 1:
		return s.lines == 1 && ascii.CountPlainWords(text) == 0 && letter[s.top.last()]
	}
	return s.lines <= longestBareSignOff && !s.chatty
}

// answers reports whether a kept line is the first after a quoted question.
func (c *Cleaner) answers(l line) bool {
	return c.asked > 0 && c.asked <= l.start() && space.All(c.body[c.asked:l.start()])
}

// nameWords counts the words of the name that text is, or that it starts with
// before a comma, an address or a second column. It is 0 for anything else.
func nameWords(text []byte) int {
	for words := 1; words <= longestName; words++ {
		n := nameLetter.Span(text)
		if !isNameWord(text[:n]) {
			break
		}
		text = text[n:]
		if len(text) == 0 || text[0] == ',' || text[0] == '\t' || text[0] == ' ' && opensDetails(text[1:]) {
			return words
		}
		if text[0] != ' ' {
			break
		}
		text = text[1:]
	}
	return 0
}

func opensDetails(text []byte) bool {
	word, _, _ := bytes.Cut(text, []byte(" "))
	return space[text[0]] || text[0] == '<' || text[0] == '|' || hasAddress(word)
}

// isNameWord accepts "Ada", "McKay" and the initial "A.", but not "END" or "Done.".
func isNameWord(word []byte) bool {
	if len(word) == 0 || !upper[word[0]] {
		return false
	}
	return len(word) <= 2 || lower[word[len(word)-1]]
}
