package jsonl

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"wordburst/internal/source/clean"
	"wordburst/source"
)

type parser struct {
	options source.Options
	cleaner *clean.Cleaner
	record  record
	store   []byte // holds the slices of the current post
	code    []byte
}

func newParser(options source.Options) *parser {
	return &parser{options: options, cleaner: clean.New(options.KeepQuotes)}
}

func (p *parser) Parse(record []byte, post *source.Post) bool {
	post.Reset()
	line := trim(record)
	if len(line) == 0 {
		return false
	}
	line, post.Dropped = checkObject(p.decode(line))
	if post.Dropped == "" {
		p.store = p.store[:0]
		p.read(value(view(line)), post)
	}
	return true
}

// decode precedes parsing: in Shift JIS, half a letter may look like a backslash.
func (p *parser) decode(line []byte) []byte {
	if p.options.Encoding == nil || utf8.Valid(line) {
		return line
	}
	decoded, _ := p.options.Encoding.NewDecoder().Bytes(line) // a failure leaves nil, which is malformed
	return decoded
}

func (p *parser) read(object value, post *source.Post) {
	p.record.read(object)
	kind := p.record.translate()
	p.record.remap(object, p.options.Fields)
	p.readHeader(kind, post)
	switch {
	case max(len(post.Parents), len(post.Groups)) > source.MaxItems:
		post.Dropped = source.TooLarge
	case !p.selects(object, post):
		post.Dropped = source.NotSelected
	case !p.record.text.isScalar():
		post.Dropped = source.Malformed
	default:
		p.readText(kind, post)
	}
}

func (p *parser) readHeader(kind dialect, post *source.Post) {
	r := &p.record
	post.ID, post.Thread = p.text(r.id), p.text(r.thread)
	post.Parents = p.appendTexts(p.appendTexts(post.Parents, r.parents), r.parent)
	post.Time = parseTime(view(p.text(r.time)))
	post.Author, post.Subject = p.text(r.author), p.text(r.subject)
	post.Groups = p.appendTexts(post.Groups, r.group)
	post.Unthreaded = r.thread == "" && r.parent == "" && r.parents == ""
	post.Mail = r.mail == "true"
	if r.tie != "" {
		tie, err := strconv.ParseUint(string(r.tie), 10, 32)
		post.Tie, post.Ranked = uint32(tie), err == nil
	}
	switch kind {
	case verbatim:
	case plain:
		trimIDs(post)
	default:
		p.adjustRedditHeader(kind, post)
	}
}

func (p *parser) readText(kind dialect, post *source.Post) {
	post.Text = p.text(p.record.text)
	switch kind {
	case verbatim:
		post.Dropped, post.Code = source.Reason(p.text(p.record.dropped)), p.text(p.record.code)
	case plain:
		if !p.options.KeepQuotes {
			post.Text = dropQuotedLines(post.Text)
		}
	default:
		p.cleanRedditText(kind, post)
		p.code = post.Code
	}
}

// codeOf returns where a cleaner is to put the post's code, or nil if that stays in the text.
func (p *parser) codeOf(post *source.Post) *[]byte {
	if p.options.KeepCode {
		return nil
	}
	post.Code = p.code[:0]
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
		} else if text := p.text(item); len(text) > 0 {
			list = append(list, text)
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

// dropQuotedLines works in place.
func dropQuotedLines(text []byte) []byte {
	kept := text[:0]
	for line := range bytes.Lines(text) {
		if !bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte(">")) {
			kept = append(kept, line...)
		}
	}
	return kept
}
