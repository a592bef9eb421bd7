package mail

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"

	"wordburst/internal/ascii"
)

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

var base64Line = ascii.SetOf(base64Digits + "= \t")

// decodeTransfer undoes the Content-Transfer-Encoding. The standard library's
// readers stop at the first fault, and would lose the rest of a post.
func (a *arena) decodeTransfer(h *header, body []byte) []byte {
	switch name := mediaType(h.get(contentTransferEncodingField)); {
	case equalFold(name, "quoted-printable"):
		return a.keep(appendUnquoted(a.bytes, body))
	case equalFold(name, "base64"):
		return a.decodeBase64(body)
	}
	return body
}

// appendUnquoted decodes quoted-printable, and keeps whatever is not an escape.
func appendUnquoted(dst, text []byte) []byte {
	for {
		literal, rest, found := bytes.Cut(text, []byte("="))
		dst = append(dst, literal...)
		if !found {
			return dst
		}
		var c [1]byte
		if n, _ := hex.Decode(c[:], rest[:min(len(rest), 2)]); n == 1 {
			dst, text = append(dst, c[0]), rest[2:]
		} else if end := bytes.TrimLeft(rest, " \t\r"); len(end) == 0 || end[0] == '\n' {
			_, text = cutLine(end)
		} else {
			dst, text = append(dst, '='), rest
		}
	}
}

// decodeBase64 reads up to the first line that is not base64, such as a list's
// footer. If that is the first of all, an archiver has decoded the body already.
func (a *arena) decodeBase64(body []byte) []byte {
	digits := a.keep(appendBase64Lines(a.bytes, body))
	if len(digits) == 0 {
		return body
	}
	decoded := a.bytes
	for piece := range bytes.SplitSeq(digits, []byte("=")) {
		// A truncated piece gives what it has.
		decoded, _ = base64.RawStdEncoding.AppendDecode(decoded, piece)
	}
	return a.keep(decoded)
}

func appendBase64Lines(dst, body []byte) []byte {
	for line := range bytes.Lines(body) {
		line = bytes.TrimSpace(line)
		if !base64Line.All(line) || isSentence(line) {
			break
		}
		for piece := range bytes.FieldsSeq(line) {
			dst = append(dst, piece...)
		}
	}
	return dst
}

// isSentence tells words from base64 into which a gateway has put spaces: that mixes
// both cases, and has more capitals inside its pieces than it has spaces.
func isSentence(line []byte) bool {
	if !bytes.ContainsAny(line, " \t") {
		return false
	}
	spaces, innerCapitals := 0, 0
	for i := 1; i < len(line); i++ {
		if line[i] <= ' ' && line[i-1] > ' ' {
			spaces++
		} else if isCapital(line[i]) && line[i-1] > ' ' {
			innerCapitals++
		}
	}
	return innerCapitals < spaces || ascii.Count(line, 'a', 'z') == 0
}

// appendUnflowed joins the lines that format=flowed wrapped (RFC 3676).
func appendUnflowed(dst, text []byte, deleteSpace bool) []byte {
	open := -1 // the quote depth of a line that awaits its continuation
	for len(text) > 0 {
		var line []byte
		line, text = cutLine(text)
		unquoted := bytes.TrimLeft(line, ">")
		depth, words := len(line)-len(unquoted), bytes.TrimPrefix(unquoted, []byte(" "))
		standsAlone := len(words) == 0 || string(words) == "-- "
		if open == depth && !standsAlone {
			line = words
		} else if open >= 0 {
			dst = append(dst, '\n')
		}
		dst, open = append(dst, line...), depth
		if standsAlone || !bytes.HasSuffix(words, []byte(" ")) {
			dst, open = append(dst, '\n'), -1
		} else if deleteSpace {
			dst = dst[:len(dst)-1]
		}
	}
	return dst
}
