package rows

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"wordburst/internal/source/xmltag"
	"wordburst/source"
)

// XML reads documents in which the elements of one name are rows, with attributes and children for columns.
var XML = &source.Decoder{Name: "xml", Title: "XML", Sniff: func(head []byte) bool { return xmltag.Root(head) != "" }, Decode: decodeXML}

func decodeXML(doc *source.Document) (source.Decoded, error) {
	const otherwise = "add --input-format html to read all that stands between its tags"
	return fromHead(doc, func(head []byte, whole bool) (source.Decoded, bool, error) {
		root := xmltag.Root(head)
		if root == "mediawiki" {
			return source.Decoded{}, true, source.Refusal("a MediaWiki dump, whose markup is not read: wikiextractor --json makes JSON Lines of it")
		}
		var likeliest []*row
		for _, name := range elementsIn(view(head), rowsNamed(doc.Posts)) {
			s := xmlSyntax{strings.Clone(name)}
			rows := rowsOf(s, head, whole)
			f, found := infer(rows, doc.Posts, typed)
			if found && (f.known || len(rows) > 1 && (!f.guessed || f.text.isNamedText())) {
				decoded, err := f.decoded(s, doc)
				decoded.Reader = &closedXML{Reader: doc, end: "</" + root}
				return decoded, true, err
			} else if len(rows) > 1 && likeliest == nil {
				likeliest = rows
			}
		}
		return source.Decoded{}, false, refuseRows("XML", likeliest, doc.Posts, otherwise)
	})
}

// elementsIn returns the names in the three levels below the root, the outer ones first.
func elementsIn(head, named string) (names []string) {
	if named != "" {
		return []string{named}
	}
	const mostNames = 32
	var levels [4][]string
	seen := map[string]bool{}
	for level := 0; len(seen) < mostNames; {
		_, tag, rest := xmltag.Next(head)
		if tag.Kind == xmltag.None {
			break
		} else if tag.Opens() && 0 < level && level < len(levels) && !seen[tag.Name] {
			levels[level], seen[tag.Name] = append(levels[level], tag.Name), true
		}
		level, head = level+tag.Depth(), rest
	}
	for _, level := range levels {
		names = append(names, level...)
	}
	return names
}

// A closedXML fails at the end of a document that does not close its root.
type closedXML struct {
	io.Reader
	end    string
	tail   []byte
	offset int64
}

func (c *closedXML) Read(p []byte) (int, error) {
	const trailer = 4 << 10 // comments may follow the root
	n, err := c.Reader.Read(p)
	c.offset += int64(n)
	c.tail = append(c.tail[max(0, len(c.tail)-trailer):], p[max(0, n-trailer):n]...)
	if errors.Is(err, io.EOF) && !bytes.Contains(c.tail, []byte(c.end)) {
		err = fmt.Errorf("the XML is truncated at byte %d: fetch or copy the file again", c.offset)
	}
	return n, err
}

type xmlSyntax struct{ element string }

// Cut also ends a row where the next begins, so one that is never closed takes no others with it.
func (s xmlSyntax) Cut(data []byte, atEOF bool) int {
	inRow := false
	for rest := view(data); ; {
		text, tag, after := xmltag.Next(rest)
		switch {
		case tag.Kind == xmltag.None && atEOF:
			return len(data)
		case tag.Kind == xmltag.None:
			return 0
		case tag.Name != s.element:
		case inRow && tag.Opens():
			return len(data) - len(rest) + len(text)
		case tag.Kind == xmltag.Start:
			inRow = true
		default:
			return len(data) - len(after)
		}
		rest = after
	}
}

func (s xmlSyntax) split(record []byte, into *row) (bool, source.Reason) {
	for rest := view(record); ; {
		_, tag, after := xmltag.Next(rest)
		switch {
		case tag.Kind == xmltag.None && strings.Contains(rest, "<"+s.element):
			return true, source.Malformed
		case tag.Kind == xmltag.None:
			return false, ""
		case tag.Name != s.element || !tag.Opens():
			rest = after
			continue
		case tag.Kind == xmltag.Broken:
			return true, source.Malformed
		}
		addAttributes(into, "", tag)
		if tag.Kind == xmltag.Start {
			addChildren(into, s.element, after)
		}
		if len(into.keys) > source.MaxItems {
			return true, source.TooLarge
		}
		return true, ""
	}
}

func addAttributes(into *row, prefix string, tag xmltag.Tag) {
	for name, text := range tag.Attributes {
		if len(into.keys) <= source.MaxItems {
			into.add(prefix+name, into.end(xmltag.AppendUnescaped(into.begin(), text)))
		}
	}
}

// addChildren gives each child's text a column. A row with text of its own has all its text under its own name.
func addChildren(into *row, element, content string) {
	hasText := false
	for rest := content; len(into.keys) <= source.MaxItems; {
		text, tag, after := xmltag.Next(rest)
		hasText = hasText || strings.TrimSpace(text) != "" || tag.Kind == xmltag.Data
		if tag.Kind == xmltag.None || tag.Kind == xmltag.End {
			break
		} else if tag.Opens() && strings.TrimSpace(tag.Body) != "" {
			addAttributes(into, tag.Name+".", tag)
		}
		switch tag.Kind {
		case xmltag.Start:
			var grown []byte
			grown, after = appendContent(into.begin(), after)
			into.add(tag.Name, into.end(grown))
		case xmltag.Empty:
			into.add(tag.Name, null)
		}
		rest = after
	}
	if hasText {
		grown, _ := appendContent(into.begin(), content)
		into.add(element, into.end(grown))
	}
}

// appendContent appends the text up to the end of an open element, and returns what follows.
func appendContent(dst []byte, content string) ([]byte, string) {
	for level := 1; ; {
		text, tag, rest := xmltag.Next(content)
		dst, level, content = xmltag.AppendUnescaped(dst, text), level+tag.Depth(), rest
		switch {
		case level == 0 || tag.Kind == xmltag.None:
			return dst, rest
		case tag.Kind == xmltag.Data:
			dst = append(dst, tag.Body...)
		default:
			dst = append(dst, ' ')
		}
	}
}
