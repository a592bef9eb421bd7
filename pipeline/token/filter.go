package token

import (
	"bytes"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordburst/internal/ascii"
)

// A filter applies the standard rules that span runs. It blanks out links and mail addresses, and
// replaces colour codes and hyphenated line breaks by characters that the rules remove.
// Every other byte keeps its place.
type filter struct {
	kernels
	text   []byte
	copied bool
	buffer []byte

	padded               [blockBytes + 2*overread]byte
	signs, notW, scratch [blockMasks]uint64
}

func newFilter(k kernels) *filter { return &filter{kernels: k} }

const escape, softHyphen = 0x1B, "\u00AD"

// The scanner's kernel finds the bytes to look at, by taking them for separators.
var signs, letterW = alphabetOf(":@\x1B"), alphabetOf("wW")

// apply leaves text unchanged. Its result is valid until the next call.
func (f *filter) apply(text []byte) []byte {
	f.text, f.copied = text, false
	for at := 0; ; at += len(softHyphen) {
		next := bytes.Index(f.text[at:], []byte(softHyphen))
		if next < 0 {
			break
		}
		at += next
		f.joinLines(at)
	}
	for at := 0; at < len(text); at += blockBytes {
		f.searchBlock(text, at)
	}
	return f.text
}

func (f *filter) searchBlock(text []byte, at int) {
	block, masks := firstBlock(text[at:], &f.padded)
	block = block[:64*masks+overread]
	f.classify(signs, block, f.signs[:masks], f.scratch[:masks])
	f.classify(letterW, block, f.notW[:masks], f.scratch[:masks])
	for i, notW := range f.notW[:masks] {
		w := ^notW
		for found := ^f.signs[i] | w&(w>>1|1<<63)&(w>>2|3<<62); found != 0; found &= found - 1 { // the three may straddle two masks
			f.lookAt(at + 64*i + bits.TrailingZeros64(found))
		}
	}
}

func (f *filter) lookAt(at int) {
	text := f.text
	switch text[at] {
	case escape:
		f.fill(at, at+colourCodeLength(text[at:]), true)
	case '@':
		start, end := at-spanBack(text[:at], inLocalPart), at+1+inDomain.Span(text[at+1:])
		domain := bytes.TrimRight(text[at+1:end], ".-")
		if start < at && bytes.IndexByte(domain, '.') > 0 {
			f.fill(start, at+1+len(domain), false)
		}
	case ':':
		if len(text) > at+2 && text[at+1] == '/' && text[at+2] == '/' {
			f.blankLink(at-spanBack(text[:at], inScheme), at)
		} else if at >= 6 && text[at-1]|0x20 == 'o' && bytes.EqualFold(text[at-6:at], []byte("mailto")) {
			f.blankLink(at-6, at)
		}
	case 'w', 'W':
		if len(text) > at+4 && bytes.EqualFold(text[at:at+4], []byte("www.")) && inScheme[text[at+4]] && (at == 0 || !inScheme[text[at-1]]) {
			f.blankLink(at, at+1)
		}
	}
}

var spaces = strings.Repeat(" ", 128)

const alphanumerics = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

var (
	inScheme     = ascii.SetOf(alphanumerics + "+")
	inLocalPart  = ascii.SetOf(alphanumerics + "._%+-'=")
	inDomain     = ascii.SetOf(alphanumerics + ".-_")
	inLink       = ascii.SetOf(alphanumerics + "!#$%&'()*+,-./:;=?@[\\]^_`{|}~")
	inParameters = ascii.SetOf("0123456789;?")
)

func spanBack(text []byte, set *ascii.Set) int { return len(text) - len(set.TrimEnd(text)) }

func (f *filter) blankLink(start, sign int) {
	if start < sign {
		f.fill(start, sign+inLink.Span(f.text[sign:]), false)
	}
}

// colourCodeLength measures a terminal's control sequence, or returns 0.
func colourCodeLength(text []byte) int {
	if len(text) < 3 || text[1] != '[' {
		return 0
	}
	end := 2 + inParameters.Span(text[2:])
	if end == len(text) || byteClasses[text[end]] != letter {
		return 0
	}
	return end + 1
}

// joinLines removes the line break after a soft hyphen, if the word goes on below.
func (f *filter) joinLines(hyphen int) {
	below, isBreak := bytes.CutPrefix(bytes.TrimPrefix(f.text[hyphen+len(softHyphen):], []byte("\r")), []byte("\n"))
	below = bytes.TrimLeft(below, " \t")
	if next, _ := utf8.DecodeRune(below); isBreak && unicode.IsLetter(next) {
		f.fill(hyphen, len(f.text)-len(below), true)
	}
}

// fill overwrites a stretch with spaces or, if it is invisible, with characters of two and three bytes that the rules remove.
func (f *filter) fill(start, end int, invisible bool) {
	if !f.copied && start < end {
		f.buffer = append(f.buffer[:0], f.text...)
		f.text, f.copied = f.buffer, true
	}
	for rest := f.text[start:end]; len(rest) > 0; {
		filler := spaces
		if invisible {
			filler = [2]string{softHyphen, "\u200C"}[len(rest)%2]
		}
		rest = rest[copy(rest, filler):]
	}
}
