package mail

import (
	"bytes"

	"wordburst/internal/ascii"
)

// appendUnenriched renders text/enriched (RFC 1896). Line breaks stay as they are, since
// cleaning goes by them, and an excerpt becomes quoted lines.
func appendUnenriched(dst, text []byte) []byte {
	const longestCommand = 62
	params, excerpts := 0, 0
	for len(text) > 0 {
		c, rest := text[0], text[1:]
		if c == '<' && hasPrefix(rest, "<") {
			rest = rest[1:]
		} else if end := commandEnd(text[:min(len(text), longestCommand+1)]); end > 0 {
			command, closes := bytes.CutPrefix(text[1:end], []byte("/"))
			switch {
			case equalFold(command, "param"):
				params = nest(params, closes)
			case equalFold(command, "excerpt"):
				excerpts = nest(excerpts, closes)
				dst = appendBreak(dst, excerpts)
			}
			text = text[end+1:]
			continue
		}
		if params == 0 && c == '\n' {
			dst = appendBreak(dst, excerpts)
		} else if params == 0 {
			dst = append(dst, c)
		}
		text = rest
	}
	return dst
}

// commandEnd returns the place of the ">" of the command that text starts with, or 0.
func commandEnd(text []byte) int {
	if text[0] != '<' {
		return 0
	}
	end := 1 + commandByte.Span(text[1:])
	if end == 1 || !hasPrefix(text[end:], ">") {
		return 0
	}
	return end
}

var commandByte = ascii.SetOf("/-0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")

func nest(depth int, closes bool) int {
	if closes {
		return max(0, depth-1)
	}
	return depth + 1
}

func appendBreak(dst []byte, excerpts int) []byte {
	if excerpts > 0 {
		return append(dst, "\n> "...)
	}
	return append(dst, '\n')
}
