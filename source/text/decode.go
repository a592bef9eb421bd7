// Package text decodes running text and cuts it into stretches, leaving out
// Project Gutenberg's header and licence.
package text

import (
	"bytes"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"wordburst/source"
)

// ByteOrderMark returns the length of the mark that head starts with, if any,
// and the encoding it names: nil for UTF-8.
func ByteOrderMark(head []byte) (length int, named encoding.Encoding) {
	switch {
	case bytes.HasPrefix(head, []byte("\uFEFF")):
		return 3, nil
	case bytes.HasPrefix(head, []byte("\xFF\xFE")):
		return 2, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(head, []byte("\xFE\xFF")):
		return 2, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return 0, nil
}

// Decode reads r, which is at the given offset of its file, as UTF-8. Bytes that
// do not decode are a [source.DecodeError] or, if lossy, U+FFFD. With a nil
// encoding r is returned unchecked, since the tokenizer checks UTF-8 for free.
func Decode(r io.Reader, from encoding.Encoding, offset int64, lossy bool) io.Reader {
	switch {
	case from == nil:
		return r
	case lossy:
		return from.NewDecoder().Reader(r)
	}
	literal, _ := from.NewEncoder().Bytes(replacement)
	return transform.NewReader(r, &strict{from.NewDecoder(), literal, source.DecodeError{Encoding: fmt.Sprint(from), Offset: offset}})
}

var replacement = []byte("\uFFFD")

// strict fails where its decoder would write U+FFFD in silence.
type strict struct {
	transform.Transformer
	literal []byte // U+FFFD in the encoding, if it has one
	place   source.DecodeError
}

func (s *strict) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = s.Transformer.Transform(dst, src, atEOF)
	if i := bytes.Index(dst[:nDst], replacement); i >= 0 {
		nDst, nSrc, _ = s.Transformer.Transform(dst[:i], src, atEOF) // to learn where in src
		err = &s.place
		if len(s.literal) > 0 && bytes.HasPrefix(src[nSrc:], s.literal) {
			nDst, nSrc, err = i+len(replacement), nSrc+len(s.literal), transform.ErrShortDst
		}
	}
	s.place.Offset += int64(nSrc)
	return nDst, nSrc, err
}
