package clean

import "bytes"

const (
	longestSignOff     = 10 // lines of text
	longestBareSignOff = 4  // when none of them is an address
	longestName        = 4  // words
)

var (
	valedictions = phrases{
		"regards", "best regards", "kind regards", "warm regards", "with regards", "with kind regards", "best", "best wishes",
		"all the best", "cheers", "yours", "sincerely", "yours sincerely", "sincerely yours", "thanks", "thank you",
		"many thanks", "thanks in advance", "thanks again", "tia", "hth", "good luck", "greetings", "saludos", "cordialement",
	}
	contactMarks = phrases{"http://", "https://", "www.", "phone", "tel:", "tel.", "fax", "mailto:"}
	postscripts  = phrases{"ps ", "ps:", "ps.", "p.s", "pps", "btw", "[1]"}

	nameLetter = setOf(lowers + uppers + "-'.")
)

// A signOff sums up the last lines of a post, read upwards.
type signOff struct {
	top          line
	lines, prose int
	contact      bool // some line holds an address
	chatty       bool // some line is not a name, a title or a place
}

func (s *signOff) add(l line, folded []byte) {
	s.top = l
	s.lines++
	plainWords := countPlainWords(l.text)
	if plainWords >= proseWords {
		s.prose++
	}
	s.contact = s.contact || hasAddress(folded) || contactMarks.occurIn(folded)
	s.chatty = s.chatty || plainWords > 2 || l.last() == '?' || l.last() == '!' || l.last() == ';'
}

// trimSignOff removes a signature that has no mark from the end of the kept
// text: what follows a valediction, contact details under a rule, or a
// paragraph that starts with a name.
func (c *Cleaner) trimSignOff() {
	c.body, c.settled = c.out, 0
	end := len(c.out)
	s := signOff{top: line{start: end}}
	for s.lines < longestSignOff && s.prose <= mostProseInSignature && (s.lines < 2 || s.contact || s.prose < s.lines) {
		l := c.filledAbove(s.top)
		if l.blank() || len(l.text) > longestMarker || l.last() == ':' {
			break
		}
		text := c.fold(l.text)
		if valedictions.has(bytes.TrimRight(text, ",.!")) {
			if s.followsValediction() {
				end = l.next
			}
			break
		}
		if postscripts.open(text) {
			break
		}
		if s.add(l, text); c.standsAlone(s) {
			end = l.start
		}
	}
	c.out = c.out[:end]
}

func (s *signOff) followsValediction() bool {
	return countWords(s.top.text) == 1 || nameWords(s.top.text) >= 2 || s.contact && s.prose == 0
}

// standsAlone reports whether s is a signature with no valediction to vouch for it.
func (c *Cleaner) standsAlone(s signOff) bool {
	opens := s.contact && isRule(s.top.text) || s.startsWithName() && c.opensParagraph(s.top)
	if !opens {
		return false
	}
	up := c.filledAbove(s.top)
	return !up.blank() && up.last() != ':' && !hasSuffix(up.text, "...")
}

func (c *Cleaner) opensParagraph(l line) bool {
	up := c.above(l)
	return up.blank() || isRule(up.text)
}

func (s *signOff) startsWithName() bool {
	text := bytes.TrimLeft(s.top.text, "- ")
	switch words := nameWords(text); {
	case words == 0:
		return false
	case s.contact:
		return words >= 2 && s.prose == 0
	case words == 1:
		return s.lines == 1 && countPlainWords(text) == 0 && letter[s.top.last()]
	}
	return s.lines <= longestBareSignOff && !s.chatty
}

// nameWords counts the words of the name that text is, or that it starts with
// before a comma, an address or a second column. It is 0 for anything else.
func nameWords(text []byte) int {
	for words := 1; words <= longestName; words++ {
		n := nameLetter.span(text)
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
