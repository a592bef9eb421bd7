package clean

import "wordburst/internal/ascii"

const (
	narrowestEncoding = 60
	loneEncodedLine   = 200 // past this width one line of base64 is proof enough
	binHexWidth       = 64
)

var (
	base64Alphabet = ascii.SetOf(lowers + uppers + digits + "+/=")
	binHexAlphabet = ascii.SetOf(":!\"#$%&'()*+,-012345689@ABCDEFGHIJKLMNPQRSTUVXYZ[`abcdefhijklmpqr")
	uuAlphabet     = ascii.SetOf(uppers + digits + " !\"#$%&'()*+,-./:;<=>?@[\\]^_`")
)

func mayBeEncoded(text []byte) bool {
	return len(text) >= narrowestEncoding && !ascii.HasEarly(text, ' ') && !hasSpace(text[:narrowestEncoding/2])
}

// isEncoded reports whether text is a full line of base64, uuencode or BinHex.
func isEncoded(text []byte) bool {
	return len(text) >= narrowestEncoding && (base64Alphabet.All(text) ||
		text[0] == 'M' && len(text) <= 63 && uuAlphabet.All(text) ||
		len(text) == binHexWidth && binHexAlphabet.All(text) && !isRule(text))
}

// dropEncodedLines drops a run of encoded lines that needs no heading, as in the
// later parts of a split file.
func (c *Cleaner) dropEncodedLines(first line) bool {
	if !isEncoded(first.text) || isRule(first.text) {
		return false
	}
	last := c.lastOfRun(first, func(l line) bool { return isEncoded(l.text) })
	if last.start() == first.start() && len(first.text) < loneEncodedLine {
		return false
	}
	if short := c.below(last); !hasSpace(short.text) && c.isRemainder(short) {
		last = short
	}
	return c.drop(first.start(), last.next())
}

// isRemainder tells the short last line of a block from a word of the author's.
func (c *Cleaner) isRemainder(l line) bool {
	return !l.blank() && (len(l.text)%4 == 0 && base64Alphabet.All(l.text) || uuAlphabet.All(l.text) || l.last() == ':')
}

// dropUuencoded drops a block from "begin 644 name" to "end".
func (c *Cleaner) dropUuencoded(begin line) bool {
	const keyword = "begin "
	if !hasPrefix(begin.text, keyword) || digit.Span(begin.text[len(keyword):]) < 3 {
		return false
	}
	last := c.lastOfRun(begin, func(l line) bool { return uuAlphabet.All(l.text) })
	if end := c.filledBelow(last); string(end.text) == "end" {
		last = end
	}
	return last.start() != begin.start() && c.drop(begin.start(), last.next())
}

var armourFields = phrasesOf("version", "comment", "hash", "charset", "messageid")

// dropArmour drops yEnc and PGP blocks. Of a signed message it keeps the text.
func (c *Cleaner) dropArmour(begin line) bool {
	if hasPrefix(begin.text, "=ybegin ") {
		return c.drop(begin.start(), c.through(begin, "=yend"))
	}
	if !hasPrefix(begin.text, "-----BEGIN ") || !hasSuffix(begin.text, "-----") {
		return false
	}
	last := c.lastOfRun(begin, func(l line) bool { return armourFields.has(c.fieldName(l)) })
	if !contains(begin.text, "SIGNED MESSAGE") {
		for l := c.filledBelow(last); !l.blank() && base64Alphabet.All(l.text); l = c.filledBelow(l) {
			last = l
		}
		if end := c.filledBelow(last); hasPrefix(end.text, "-----END ") {
			last = end
		}
	}
	return c.drop(begin.start(), last.next())
}
