// Package xmltag finds the tags in a piece of XML. Unlike encoding/xml it keeps no state and
// allocates nothing, so one core can cut rows for the others to parse. It knows no entity but
// those of XML and HTML, and opens no file.
package xmltag

import (
	"html"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Kind is what a tag does.
type Kind int

// The kinds.
const (
	None   Kind = iota // the text ends before any tag does
	Start              // <a>
	End                // </a>
	Empty              // <a/>
	Broken             // a start that runs into the next tag
	Data               // CDATA
	Other              // a comment, declaration or instruction
)

// A Tag is all from a < to its >.
type Tag struct {
	Kind Kind
	Name string
	Body string // the attributes, or the data
}

// Opens reports whether the tag begins an element.
func (t Tag) Opens() bool { return t.Kind == Start || t.Kind == Empty || t.Kind == Broken }

// Depth returns what the tag adds to the level of nesting.
func (t Tag) Depth() int {
	switch t.Kind {
	case Start:
		return 1
	case End:
		return -1
	}
	return 0
}

// Next returns the first tag of xml, with what stands before and after it.
func Next(xml string) (text string, tag Tag, rest string) {
	text, rest, _ = strings.Cut(xml, "<")
	closed := false
	switch {
	case strings.HasPrefix(rest, "![CDATA["):
		tag.Kind = Data
		tag.Body, rest, closed = strings.Cut(rest[len("![CDATA["):], "]]>")
	case strings.HasPrefix(rest, "!--"):
		tag.Kind = Other
		_, rest, closed = strings.Cut(rest, "-->")
	default:
		tag, rest, closed = cutTag(rest)
	}
	if !closed {
		return text, Tag{}, ""
	}
	return text, tag, rest
}

// cutTag takes what follows a <. No value may hold another, so a missing quote spoils one tag only.
func cutTag(xml string) (tag Tag, rest string, closed bool) {
	inner, _, bounded := strings.Cut(xml, "<")
	end := 0
	for ; end < len(inner) && inner[end] != '>'; end++ {
		if c := inner[end]; c == '"' || c == '\'' {
			quoted, _, _ := strings.Cut(inner[end+1:], inner[end:end+1])
			end += len(quoted) + 1
		}
	}
	tag.Kind, tag.Body, rest = Broken, inner, xml[len(inner):]
	if end < len(inner) {
		tag.Kind, tag.Body, rest = Start, inner[:end], xml[end+1:]
	} else if !bounded {
		return tag, "", false
	}
	switch {
	case strings.HasPrefix(tag.Body, "!"), strings.HasPrefix(tag.Body, "?"):
		return Tag{Kind: Other, Body: tag.Body}, rest, true
	case strings.HasPrefix(tag.Body, "/"):
		tag.Kind, tag.Body = End, tag.Body[1:]
	case tag.Kind == Start && strings.HasSuffix(tag.Body, "/"):
		tag.Kind, tag.Body = Empty, tag.Body[:len(tag.Body)-1]
	}
	name := 0
	for name < len(tag.Body) && tag.Body[name] > ' ' {
		name++
	}
	tag.Name, tag.Body = tag.Body[:name], tag.Body[name:]
	return tag, rest, true
}

// Attributes yields the names, and the values as they are written.
func (t Tag) Attributes(yield func(name, value string) bool) {
	for rest := t.Body; ; {
		name, after, _ := strings.Cut(rest, "=")
		after = strings.TrimSpace(after)
		if after == "" {
			return
		}
		var value string
		if after[0] == '"' || after[0] == '\'' {
			value, rest, _ = strings.Cut(after[1:], after[:1])
		} else {
			value, rest, _ = strings.Cut(after, " ")
		}
		if !yield(strings.TrimSpace(name), value) {
			return
		}
	}
}

// AppendUnescaped appends text with its entities read. An unknown one stays as it is.
func AppendUnescaped(dst []byte, text string) []byte {
	const longestName = 32
	for {
		before, after, found := strings.Cut(text, "&")
		dst = append(dst, before...)
		if !found {
			return dst
		}
		end := strings.IndexByte(after[:min(len(after), longestName)], ';')
		if end < 0 {
			dst, text = append(dst, '&'), after
			continue
		}
		dst, text = appendEntity(dst, text[len(before):][:end+len("&;")]), after[end+1:]
	}
}

func appendEntity(dst []byte, entity string) []byte {
	switch entity {
	case "&lt;":
		return append(dst, '<')
	case "&gt;":
		return append(dst, '>')
	case "&amp;":
		return append(dst, '&')
	case "&quot;":
		return append(dst, '"')
	}
	if hex, found := strings.CutPrefix(entity[:len(entity)-1], "&#x"); found {
		if code, err := strconv.ParseUint(hex, 16, 21); err == nil {
			return utf8.AppendRune(dst, rune(code))
		}
	}
	return append(dst, html.UnescapeString(entity)...)
}

// Root returns the name of the first element, if head starts as XML does. Without a declaration, the root
// must hold elements and no text, and close one of them, which prose that opens with a tag does not.
func Root(head []byte) (root string) {
	if !strings.HasPrefix(strings.TrimSpace(string(head[:min(len(head), 256)])), "<") {
		return ""
	}
	declared, level := false, 0
	for rest := string(head); ; {
		text, tag, after := Next(rest)
		switch {
		case tag.Kind == None:
			return ""
		case root == "" && tag.Kind == Other:
			declared = declared || strings.HasPrefix(tag.Body, "?xml") || strings.HasPrefix(tag.Body, "!DOCTYPE")
		case root == "" && tag.Opens() && declared:
			return tag.Name
		case level < 2 && strings.TrimSpace(text) != "", root == "" && tag.Kind != Start:
			return ""
		case root == "":
			root = tag.Name
		case tag.Kind == End || tag.Kind == Empty:
			return root
		}
		level, rest = level+tag.Depth(), after
	}
}
