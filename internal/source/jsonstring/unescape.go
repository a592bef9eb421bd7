package jsonstring

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// AppendUnescaped decodes what stands between the quotes of a valid JSON string.
func AppendUnescaped(dst []byte, s string) []byte {
	for {
		plain, rest, found := strings.Cut(s, `\`)
		dst = append(dst, plain...)
		if !found {
			return dst
		}
		if rest[0] == 'u' {
			dst, s = appendCodePoint(dst, rest[1:])
		} else if i := strings.IndexByte(escapeLetters, rest[0]); i >= 0 {
			dst, s = append(dst, escapedBytes[i]), rest[1:]
		} else {
			s = rest // a slash stands for itself
		}
	}
}

// appendCodePoint decodes what follows a \u, and returns the rest of s.
func appendCodePoint(dst []byte, s string) ([]byte, string) {
	r, rest := hex4(s), s[4:]
	if strings.HasPrefix(rest, `\u`) {
		if pair := utf16.DecodeRune(r, hex4(rest[2:])); pair != utf8.RuneError {
			return utf8.AppendRune(dst, pair), rest[6:]
		}
	}
	if b := r - strayByte; 0x80 <= b && b <= 0xFF {
		return append(dst, byte(b)), rest
	}
	return utf8.AppendRune(dst, r), rest
}

func hex4(s string) rune {
	code, _ := strconv.ParseUint(s[:4], 16, 16) // the record has been validated
	return rune(code)
}
