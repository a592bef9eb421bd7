package mail

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"unicode/utf16"
)

// isUTF7 recognises a charset that older Outlooks wrote and x/text lacks.
func isUTF7(label []byte) bool {
	return equalFold(label, "utf-7") || equalFold(label, "unicode-1-1-utf-7")
}

// appendUTF7 decodes UTF-7 (RFC 2152): ASCII, with UTF-16 in base64 between "+" and "-".
func appendUTF7(dst, text []byte) []byte {
	for {
		literal, shifted, found := bytes.Cut(text, []byte("+"))
		dst = append(dst, literal...)
		if !found {
			return dst
		}
		rest := bytes.TrimLeft(shifted, base64Digits)
		if digits := shifted[:len(shifted)-len(rest)]; len(digits) > 0 {
			dst = append(dst, decodeUTF7Run(digits)...)
		} else {
			dst = append(dst, '+')
		}
		text = bytes.TrimPrefix(rest, []byte("-"))
	}
}

func decodeUTF7Run(digits []byte) string {
	pairs, _ := base64.RawStdEncoding.AppendDecode(nil, digits) // a truncated run gives what it has
	units := make([]uint16, len(pairs)/2)
	for i := range units {
		units[i] = binary.BigEndian.Uint16(pairs[2*i:])
	}
	return string(utf16.Decode(units))
}
