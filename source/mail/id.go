package mail

import (
	"bytes"
	"slices"

	"wordburst/internal/ascii"
	"wordburst/internal/seek"
)

// ownID accepts an id without its brackets too.
func (p *parser) ownID(value []byte) []byte {
	if _, id, _, ok := cutBracketed(value); ok {
		return p.normalID(id)
	}
	return p.normalID(bytes.Trim(value, "<>"))
}

// normalID undoes what archives do to ids: folding, " at " for "@", and the
// "#1/1" that marks the first piece of an article.
func (p *parser) normalID(id []byte) []byte {
	if i := seek.Byte(id, '#'); i >= 0 {
		if j := indexMark(id, i, "#1/"); j >= 0 && allDigits(id[j+len("#1/"):]) {
			id = id[:j]
		}
	}
	if ascii.IsGraphic(id) {
		return id
	}
	return valid(p.keep(appendCompact(p.bytes, id)))
}

func (p *parser) appendParents(parents [][]byte, h *header, self []byte) [][]byte {
	parents = p.appendReferences(parents, p.decodeWords(h.get("references")))
	if answered := p.normalID(answeredID(p.decodeWords(h.get("in-reply-to")))); len(answered) > 0 {
		parents = append(without(parents, answered), answered)
	}
	return without(without(parents, self), nil)
}

func without(ids [][]byte, unwanted []byte) [][]byte {
	return slices.DeleteFunc(ids, func(id []byte) bool { return bytes.Equal(id, unwanted) })
}

func (p *parser) appendReferences(ids [][]byte, value []byte) [][]byte {
	if isBareID(value) {
		return append(ids, p.normalID(value))
	}
	for {
		_, id, rest, ok := cutBracketed(value)
		if !ok {
			return ids
		}
		ids, value = append(ids, p.normalID(id)), rest
	}
}

// answeredID finds the id in In-Reply-To. Old mailers wrote prose there, with
// addresses in the same brackets; taking one for an id would join all the
// threads in which that person was answered.
func answeredID(value []byte) []byte {
	if isBareID(value) {
		return value
	}
	for first := true; ; first = false {
		before, id, after, ok := cutBracketed(value)
		if !ok {
			return nil
		}
		if !hasPrefix(after, "'s") && (first && len(before) == 0 || isIDInProse(before, id)) {
			return id
		}
		value = after
	}
}

// isIDInProse goes by the nearest word that announces a message or a person,
// and failing that by the serial number that most ids have and few addresses.
func isIDInProse(before, candidate []byte) bool {
	for _, word := range slices.Backward(bytes.Fields(bytes.ToLower(before))) {
		switch string(bytes.Trim(word, `(",;:`)) {
		case "from", "by":
			return false
		case "of", "message", "article":
			return true
		}
	}
	local, _, _ := bytes.Cut(candidate, []byte("@"))
	return ascii.CountDigits(local) >= 5
}

func isBareID(value []byte) bool {
	return len(value) > 0 && value[0] != '<' && ascii.IsGraphic(value) &&
		bytes.ContainsAny(value, "@.") && !bytes.ContainsAny(value, "<>")
}

// cutBracketed finds the first <item>. It passes over one that was cut short.
func cutBracketed(text []byte) (before, item, after []byte, ok bool) {
	first := seek.Byte(text, '<')
	length := seek.Byte(text[first+1:], '>')
	if first < 0 || length < 0 {
		return text, nil, nil, false
	}
	start, end := first+1, first+1+length
	if seek.Byte(text[start:end], '<') >= 0 {
		start = seek.LastByte(text[:end], '<') + 1
	}
	return text[:start-1], text[start:end], text[end+1:], true
}
