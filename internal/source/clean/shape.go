package clean

import (
	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

// isRule reports whether text is a horizontal rule.
func isRule(text []byte) bool { return len(text) >= 3 && decoration[text[0]] && ruleMark.All(text) }

// isProse tells a line of a sentence from a name, a title or an address.
func isProse(text []byte) bool { return ascii.CountPlainWords(text) >= proseWords }

const proseWords = 7

// isAddressTail reports whether text is only an address or a message's id.
func isAddressTail(text []byte) bool {
	return hasPrefix(text, "news:") || hasPrefix(text, "message news:") || hasPrefix(text, "message <") ||
		text[0] == '<' && hasAddress(text) && ascii.CountWords(text) <= 4
}

// hasAddress also knows the "name at host" that archivers write.
func hasAddress(text []byte) bool {
	if seek.Byte(text, '@') >= 0 {
		return true
	}
	for {
		i := seek.Index(text, " at ")
		if i < 0 {
			return false
		}
		text = text[i+len(" at "):]
		if n := hostLabel.Span(text); n > 0 && n+1 < len(text) && text[n] == '.' && letter[text[n+1]] {
			return true
		}
	}
}

var hostLabel = ascii.SetOf(lowers + uppers + digits + "-")

// hasDate reports whether text has as many digits as a day and a year.
func hasDate(text []byte) bool { return ascii.CountDigits(text) >= 5 }

func hasClockTime(text []byte) bool {
	for i := 1; i+2 < len(text); i++ {
		if text[i] == ':' && digit[text[i-1]] && digit[text[i+1]] && digit[text[i+2]] {
			return true
		}
	}
	return false
}
