package token

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// cutWindow is how far from its end a text is searched for a cut. Half of it
// holds more than the longest word.
const cutWindow = 4 << 10

// longestLink is how far from its end a text is searched for a space. Only a longer link can be cut in two.
const longestLink = 64 << 10

// Cut returns a place near the end of text where it can be cut without changing
// its words, whatever follows it, or 0 if there is none.
func (r Rules) Cut(text []byte) int {
	for end := len(text); end > max(0, len(text)-longestLink); {
		last, size := utf8.DecodeLastRune(text[:end])
		if r.endsLink(last) && !bytes.HasSuffix(bytes.TrimRight(text[max(0, end-cutWindow):end], " \t\r\n"), []byte(softHyphen)) {
			return end
		}
		end -= size
	}
	if len(text) < longestLink {
		return 0
	}
	return r.cutUnspaced(text)
}

// endsLink reports whether neither a word, nor a link, nor a word's punctuation goes on after c.
func (r Rules) endsLink(c rune) bool {
	return r.endsRun(c) && (unicode.IsSpace(c) || c >= utf8.RuneSelf && classOf(c) == separator)
}

func (r Rules) cutUnspaced(text []byte) int {
	start := RuneStart(text, len(text)-cutWindow)
	for end := len(text); end > start; {
		last, size := utf8.DecodeLastRune(text[:end])
		if r.endsRun(last) || !r.Whitespace && bytes.HasSuffix(text[:end], []byte("--")) {
			return end
		}
		end -= size
	}
	// Inside an endless run, a cut between two parts that are each too long is safe.
	middle := RuneStart(text, (start+len(text))/2)
	if r.tooLong(text[start:middle]) && r.tooLong(text[middle:]) {
		return middle
	}
	return 0
}

// tooLong reports whether part lies within one run, which is dropped for its length.
func (r Rules) tooLong(part []byte) bool {
	if r.Whitespace {
		return len(part) > MaxWordBytes
	}
	run, _, rest := nextRun(newSplitter(r).normalise(part))
	// Twice the limit, as letters at the part's ends may yet compose with their neighbours.
	return len(rest) == 0 && utf8.RuneCount(trim(run)) > 2*maxWordRunes
}

// RuneStart moves an index back to the start of the rune that it lies in.
func RuneStart(text []byte, i int) int {
	for back := 0; back < utf8.UTFMax-1 && i > 0 && i < len(text) && !utf8.RuneStart(text[i]); back++ {
		i--
	}
	return i
}
