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
	if ascii.Count(id, '#'+1, '~') == len(id) { // as nearly all are
		return id
	}
	if j := indexMark(id, 0, "#1/"); j >= 0 && allDigits(id[j+len("#1/"):]) {
		id = id[:j]
	}
	if ascii.IsGraphic(id) {
		return id
	}
	return valid(p.keep(appendCompact(p.bytes, id)))
}

// appendParents lists the post that is answered last, and never the post itself.
func (p *parser) appendParents(parents [][]byte, h *header, self []byte) [][]byte {
	answered := p.normalID(answeredID(p.decodeWords(h.get(inReplyToField))))
	add := func(id, except []byte) {
		if len(id) > 0 && !bytes.Equal(id, self) && !bytes.Equal(id, except) {
			parents = append(parents, id)
		}
	}
	references := p.decodeWords(h.get(referencesField))
	if isBareID(references) {
		add(p.normalID(references), answered)
	}
	for _, id, rest, ok := cutBracketed(references); ok; _, id, rest, ok = cutBracketed(rest) {
		add(p.normalID(id), answered)
	}
	add(answered, nil)
	return parents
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
	for end := 0; ; end++ {
		skip := seek.Byte(text[end:], '>')
		end += skip
		if skip < 0 {
			return text, nil, nil, false
		} else if start := seek.LastByte(text[end-skip:end], '<'); start >= 0 {
			start += end - skip
			return text[:start], text[start+1 : end], text[end+1:], true
		}
	}
}
