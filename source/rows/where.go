package rows

import (
	"slices"
	"strings"

	"wordburst/source"
)

// selects reports whether a post meets every condition of [source.Options.Where].
func (p *parser) selects(post *source.Post) bool {
	for field, wanted := range p.options.Where {
		found := post.Groups
		if field != "group" {
			var room [4][]byte
			found = p.appendTexts(room[:0], p.row.at(field))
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

// label returns the first value of the field that [source.Options.Label] names.
func (p *parser) label() []byte {
	v := p.row.at(p.options.Label)
	if v == "" && slices.Contains(source.Fields, p.options.Label) {
		v = *p.record.slot(p.options.Label)
	}
	for item := range v.items {
		return p.text(item)
	}
	return nil
}
