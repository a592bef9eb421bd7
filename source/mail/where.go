package mail

import (
	"bytes"
	"slices"
	"strings"

	"wordburst/source"
)

// A condition asks that a field have one of some values.
type condition struct {
	name   string
	values [][]byte
}

func conditions(where map[string][]string) []condition {
	var all []condition
	for name, values := range where {
		c := condition{name: strings.ToLower(name)}
		for _, value := range values {
			c.values = append(c.values, []byte(value))
		}
		all = append(all, c)
	}
	return all
}

func (c condition) accepts(value []byte) bool {
	return slices.ContainsFunc(c.values, func(want []byte) bool { return bytes.EqualFold(value, want) })
}

// selected reports whether each condition is met by one of the headers.
func (p *parser) selected(post *source.Post, headers ...*header) bool {
	return !slices.ContainsFunc(p.where, func(c condition) bool {
		return !slices.ContainsFunc(headers, func(h *header) bool { return p.meets(c, h, post) })
	})
}

func (p *parser) meets(c condition, h *header, post *source.Post) bool {
	if c.name == "group" {
		return slices.ContainsFunc(post.Groups, c.accepts)
	}
	return slices.ContainsFunc(h.fields, func(f field) bool {
		return f.is(c.name) && p.hasValue(c, p.readable(bytes.TrimSpace(f.value), h))
	})
}

// hasValue tries the whole value, then each address or group of a list.
func (p *parser) hasValue(c condition, value []byte) bool {
	if c.accepts(value) {
		return true
	}
	for item := range bytes.SplitSeq(value, []byte(",")) {
		if c.name != "subject" && c.accepts(p.address(item)) {
			return true
		}
	}
	return false
}
