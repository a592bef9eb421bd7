package rows

import (
	"bytes"
	"cmp"
	"strconv"
	"unicode/utf8"

	"wordburst/internal/source/clean"
	"wordburst/source"
)

type parser struct {
	syntax  syntax
	layout  layout
	options source.Options
	cleaner *clean.Cleaner
	row     row
	record  record
	store   []byte // holds the slices of the current post
	code    []byte
}

func newParser(s syntax, l layout, options source.Options) *parser {
	l.clock = cmp.Or(l.clock, clocks[options.Dates])
	return &parser{syntax: s, layout: l, options: options, cleaner: clean.New(options.KeepQuotes)}
}

func (p *parser) Parse(record []byte, post *source.Post) (isPost bool) {
	post.Reset()
	p.row.reset()
	p.store = p.store[:0]
	isPost, post.Dropped = p.syntax.split(p.decode(record), &p.row)
	if isPost && post.Dropped == "" {
		p.read(post)
	}
	return isPost
}

// decode precedes parsing: in Shift JIS, half a letter may look like a backslash.
// Only JSON Lines needs it, as a decoder is given UTF-8.
func (p *parser) decode(record []byte) []byte {
	if p.options.Encoding == nil || p.syntax != (lines{}) || utf8.Valid(record) {
		return record
	}
	decoded, err := p.options.Encoding.NewDecoder().Bytes(trim(record))
	if err != nil {
		return record
	}
	return decoded
}

func (p *parser) read(post *source.Post) {
	kind, mapping := p.recognise()
	markup := p.layout.markup
	if mapping != nil {
		markup = mapping.Markup
	} else if kind == plain {
		p.record.remap(&p.row, p.layout.paths)
	}
	p.record.remap(&p.row, p.options.Fields)
	p.readHeader(kind, post)
	post.Dropped = cmp.Or(p.reasonToPass(post), p.reasonToDrop(mapping))
	switch text := p.record.text; {
	case post.Dropped != "":
	case text.isScalar(), text.isList() && (kind == mapped || kind == counted || p.options.Fields["text"] != ""):
		p.readText(kind, markup, post)
	default:
		post.Dropped = source.Malformed
	}
}

func (p *parser) reasonToPass(post *source.Post) source.Reason {
	if max(len(post.Parents), len(post.Groups)) > source.MaxItems {
		return source.TooLarge
	} else if !p.selects(post) {
		return source.NotSelected
	}
	return ""
}

func (p *parser) readHeader(kind dialect, post *source.Post) {
	r := &p.record
	post.ID, post.Thread = p.text(r.id), p.text(r.thread)
	post.Parents = p.appendTexts(p.appendTexts(post.Parents, r.parents), r.parent)
	post.Time = p.layout.clock.parse(view(p.text(r.time)))
	post.Author, post.Subject = p.text(r.author), p.text(r.subject)
	post.Groups = p.appendTexts(post.Groups, r.group)
	post.Unthreaded = r.thread == "" && r.parent == "" && r.parents == ""
	post.Counted = kind == counted || kind == verbatim && r.counted.isTrue()
	post.Mail = r.mail.isTrue() && !post.Counted // or it would be judged for lacking replies again
	if r.tie != "" {
		tie, err := strconv.ParseUint(view(p.text(r.tie)), 10, 32)
		post.Tie, post.Ranked = uint32(tie), err == nil
	}
	if p.options.Label != "" {
		post.Label = p.label()
	}
	switch kind {
	case verbatim, counted:
	case plain, mapped:
		trimIDs(post)
	default:
		p.adjustRedditHeader(kind, post)
	}
}

func (p *parser) readText(kind dialect, markup source.Markup, post *source.Post) {
	code := p.codeOf(post)
	post.Text = p.joined(p.record.text, code)
	switch kind {
	case verbatim, counted:
		post.Dropped = source.Reason(p.text(p.record.dropped))
		post.Code = p.record.code.appendTo(post.Code)
	case plain, mapped:
		post.Text = p.render(post.Text, markup, code)
		if kind == mapped && !p.record.title.isBlank() {
			post.Text = p.keep(append(append(p.record.title.appendTo(p.store), '\n'), post.Text...))
		}
	default:
		p.cleanRedditText(kind, post, code)
	}
	p.code = post.Code
}

// codeOf returns where the post's marked code is to be put, or nil if that stays in the text.
func (p *parser) codeOf(post *source.Post) *[]byte {
	post.Code = p.code[:0]
	if p.options.KeepCode {
		return nil
	}
	return &post.Code
}

// text decodes a scalar into the store. The caller may change the result in place.
func (p *parser) text(v value) []byte {
	return p.keep(v.appendTo(p.store))
}

// keep takes the store with something appended, and returns that addition.
func (p *parser) keep(grown []byte) []byte {
	added := grown[len(p.store):len(grown):len(grown)]
	p.store = grown
	return added
}

// appendTexts stops once the list is too long.
func (p *parser) appendTexts(list [][]byte, v value) [][]byte {
	for item := range v.items {
		if len(list) > source.MaxItems {
			break
		} else if item.isLiteral() {
			list = appendCellItems(list, p.text(item))
		} else if text := p.text(item); len(text) > 0 {
			list = append(list, text)
		}
	}
	return list
}

// appendCellItems reads a list as tables hold one: an item to a line, or [a, b] with or without quotes.
func appendCellItems(list [][]byte, cell []byte) [][]byte {
	separator, wrapping := "\n", " \r"
	if len(cell) > 1 && cell[0] == '[' && cell[len(cell)-1] == ']' {
		cell, separator, wrapping = cell[1:len(cell)-1], ",", ` '"`
	}
	for item := range bytes.SplitSeq(cell, []byte(separator)) {
		item = bytes.Trim(item, wrapping)
		if len(item) > 0 && len(list) <= source.MaxItems {
			list = append(list, item)
		}
	}
	return list
}

// trimIDs lets mail that was exported to JSON join the mailboxes it came from.
func trimIDs(post *source.Post) {
	const wrapping = "<> "
	post.ID, post.Thread = bytes.Trim(post.ID, wrapping), bytes.Trim(post.Thread, wrapping)
	parents := post.Parents[:0]
	for _, parent := range post.Parents {
		parent = bytes.Trim(parent, wrapping)
		if len(parent) > 0 {
			parents = append(parents, parent)
		}
	}
	post.Parents = parents
}
