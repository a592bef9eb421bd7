package mail

import (
	"bytes"
	"slices"

	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

// address reduces "Ann <Ann@x.org>" or "ann at x.org (Ann)" to "ann@x.org".
func (p *parser) address(value []byte) []byte {
	address := p.keep(appendCompact(p.bytes, withoutName(value)))
	address = p.keep(ascii.AppendLower(p.bytes, address))
	return valid(address)
}

func withoutName(value []byte) []byte {
	start := max(seek.LastByte(value, '<'), 0)
	inComment := seek.LastByte(value[:start], '(') > seek.LastByte(value[:start], ')')
	if _, address, after, _ := cutBracketed(value[start:]); len(address) > 0 && (!inComment || len(after) == 0) {
		return address
	}
	if comment := seek.Byte(value, '('); comment > 0 {
		return value[:comment]
	}
	return value
}

// appendCompact appends an address or id without white space, and with "@" for pipermail's " at ".
func appendCompact(dst, text []byte) []byte {
	if ascii.IsGraphic(text) {
		return append(dst, text...)
	}
	start := len(dst)
	for word := range bytes.FieldsSeq(text) {
		if string(word) == "at" && len(dst) > start {
			dst = append(dst, '@')
		} else {
			dst = append(dst, word...)
		}
	}
	return dst
}

func appendGroups(groups [][]byte, h *header) [][]byte {
	if list := h.get(newsgroupsField); list != nil {
		for len(list) > 0 {
			end := slices.IndexFunc(list, func(c byte) bool { return c == ',' || c <= ' ' })
			if end < 0 {
				return append(groups, valid(list))
			} else if end > 0 {
				groups = append(groups, valid(list[:end]))
			}
			list = list[end+1:]
		}
	} else if id := h.get(listIDField); id != nil {
		groups = append(groups, valid(withoutName(id)))
	}
	return groups
}

// readable returns a field's value decoded and on one line. Raw bytes in it are
// taken to be in the charset of the body.
func (p *parser) readable(value []byte, h *header) []byte {
	if !ascii.ValidUTF8(value) || seek.Byte(value, escape) >= 0 {
		value = p.decode(value, parameter(h.get(contentTypeField), "charset"))
	}
	return valid(p.decodeWords(p.unfold(value)))
}

// escape starts the shifts of ISO 2022, whose text passes for ASCII.
const escape = 0x1b

func (a *arena) unfold(value []byte) []byte {
	if seek.Byte(value, '\n') < 0 {
		return value
	}
	unfolded := a.bytes
	for line := range bytes.Lines(value) {
		unfolded = append(append(unfolded, bytes.TrimSpace(line)...), ' ')
	}
	return bytes.TrimSpace(a.keep(unfolded))
}

func valid(text []byte) []byte {
	if ascii.ValidUTF8(text) {
		return text
	}
	return bytes.ToValidUTF8(text, []byte("\ufffd"))
}
