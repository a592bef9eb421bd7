package mail

import (
	"bytes"
	"io"
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

// charsets finds the encoding for a label, and remembers the answer.
type charsets struct {
	fallback encoding.Encoding
	byLabel  map[string]encoding.Encoding
}

func newCharsets(fallback encoding.Encoding) charsets {
	if fallback == nil {
		fallback = unicode.UTF8
	}
	return charsets{fallback, map[string]encoding.Encoding{}}
}

func (c charsets) find(label []byte) encoding.Encoding {
	const mostLabels, longestLabel = 256, 64 // spam invents labels without end
	found, ok := c.byLabel[string(label)]
	if ok {
		return found
	}
	found = lookUp(strings.ToLower(string(label)))
	if found == nil {
		found = c.fallback
	}
	if len(c.byLabel) < mostLabels && len(label) <= longestLabel {
		c.byLabel[string(label)] = found
	}
	return found
}

// lookUp returns nil for a label that says nothing about 8-bit bytes.
func lookUp(label string) encoding.Encoding {
	switch label {
	case "us-ascii", "ascii", "ansi_x3.4-1968", "x-user-defined":
		return nil
	case "utf-16": // with no mark it is big-endian (RFC 2781), though browsers differ
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	if found, err := htmlindex.Get(label); err == nil && found != encoding.Replacement {
		return found
	}
	found, _ := ianaindex.IANA.Encoding(label)
	return found
}

// decode converts text to UTF-8. Bytes that should be UTF-8 already and are not
// stay as they are, to be counted with the words they spoil.
func (p *parser) decode(text, label []byte) []byte {
	if isUTF7(label) {
		return p.keep(appendUTF7(p.bytes, text))
	}
	charset := p.charsets.find(label)
	if charset == unicode.UTF8 && charset != p.charsets.fallback && !ascii.ValidUTF8(text) {
		charset = p.charsets.fallback
	}
	if charset == unicode.UTF8 {
		return text
	}
	if table, ok := charset.(*charmap.Charmap); ok {
		return p.decodeSingleBytes(text, table)
	}
	// These decoders write U+FFFD for bad bytes rather than fail.
	decoded, _, _ := transform.Append(unicode.BOMOverride(charset.NewDecoder()), p.bytes, text)
	return p.keep(decoded)
}

// decodeSingleBytes leaves alone the lines that are valid UTF-8. That is almost
// never chance, and archives mix the two even within a post.
func (a *arena) decodeSingleBytes(text []byte, table *charmap.Charmap) []byte {
	if ascii.ValidUTF8(text) {
		return text
	}
	decoded := a.bytes
	for line := range bytes.Lines(text) {
		if ascii.ValidUTF8(line) {
			decoded = append(decoded, line...)
			continue
		}
		for _, c := range line {
			decoded = utf8.AppendRune(decoded, table.DecodeByte(c))
		}
	}
	return a.keep(decoded)
}

// decodeWords decodes the likes of "=?utf-8?q?caf=C3=A9?=" (RFC 2047).
func (p *parser) decodeWords(value []byte) []byte {
	if seek.Index(value, "=?") < 0 {
		return value
	}
	decoder := mime.WordDecoder{CharsetReader: p.charsetReader}
	decoded, err := decoder.DecodeHeader(string(value))
	if err != nil {
		return value
	}
	return []byte(decoded)
}

func (p *parser) charsetReader(label string, input io.Reader) (io.Reader, error) {
	text, err := io.ReadAll(input)
	label, _, _ = strings.Cut(label, "*") // a language may follow
	return bytes.NewReader(p.decode(text, []byte(label))), err
}
