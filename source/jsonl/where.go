package jsonl

import (
	"slices"
	"strings"

	"wordburst/source"
)

// selects reports whether a post meets every condition of [source.Options.Where].
func (p *parser) selects(object value, post *source.Post) bool {
	for field, wanted := range p.options.Where {
		found := post.Groups
		if field != "group" {
			var room [4][]byte
			found = p.appendTexts(room[:0], object.at(field))
		}
		if !slices.ContainsFunc(found, func(text []byte) bool { return isOneOf(view(text), wanted) }) {
			return false
		}
	}
	return true
}

func isOneOf(text string, wanted []string) bool {
	text = strings.TrimSpace(text)
	return slices.ContainsFunc(wanted, func(want string) bool { return strings.EqualFold(text, want) })
}
