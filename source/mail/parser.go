package mail

import (
	"bytes"
	"slices"
	"strings"

	"wordburst/internal/source/clean"
	"wordburst/source"
)

type parser struct {
	arena
	batch    *batch // nil for single messages
	where    []condition
	label    string // the header that labels a post, in lower case
	charsets charsets
	cleaner  *clean.Cleaner
	headers  [MaxDepth + 1]header // storage for the message's, then one for each level of parts
	excess   source.Reason        // the limit that a part is past
	enclosed [][]byte             // the messages met among the parts
	digest   digest
}

func newParser(options source.Options, b *batch) *parser {
	return &parser{
		batch:    b,
		where:    conditions(options.Where),
		label:    strings.ToLower(options.Label),
		charsets: newCharsets(options.Encoding),
		cleaner:  clean.New(options.KeepQuotes),
	}
}

func (p *parser) Parse(record []byte, post *source.Post) bool {
	post.Reset()
	p.reset()
	p.digest.unread, p.enclosed, p.excess = nil, nil, ""
	separator, message, ok := p.cutSeparator(trimStart(record))
	switch {
	case len(record) > source.MaxPost:
		post.Dropped = source.TooLarge
	case ok:
		post.Dropped = p.read(separator, message, post)
	case len(bytes.TrimSpace(record)) > 0:
		post.Dropped = source.Malformed
	}
	return ok
}

// cutSeparator returns false for a record that holds no message.
func (p *parser) cutSeparator(record []byte) (separator, message []byte, ok bool) {
	line, rest := cutLine(record)
	switch {
	case p.batch != nil:
		return line, rest, hasPrefix(line, p.batch.mark)
	case hasPrefix(line, fromMark):
		return line, rest, true
	}
	return nil, withoutEmlx(record), len(record) > 0
}

func (p *parser) read(separator, message []byte, post *source.Post) source.Reason {
	h := &p.headers[0]
	body, isANews := h.readANews(message)
	if !isANews {
		body = h.read(message)
	}
	if reason := h.fault(); reason != "" {
		return reason
	}
	p.describe(h, separator, post)
	if p.batch != nil && p.batch.escapesFrom {
		body = p.unescapeFrom(body)
	}
	switch {
	case !isExpunged(h) && p.openDigest(h, body, post):
		return source.Digest
	case !p.selected(post, h):
		return source.NotSelected
	case isExpunged(h):
		return source.Deleted
	}
	return p.readText(h, body, post)
}

// describe fills in what the header says. The second names are early B-news's.
func (p *parser) describe(h *header, separator []byte, post *source.Post) {
	post.ID = p.ownID(h.either(messageIDField, articleIDField))
	post.Parents = p.appendParents(post.Parents, h, post.ID)
	post.Time = postTime(h, separator)
	post.Author = p.author(h)
	post.Subject = p.readable(h.either(subjectField, titleField), h)
	post.Groups, post.Mail = appendGroups(post.Groups, h), true
	if p.label == "" {
		return
	} else if i := slices.IndexFunc(h.fields, func(f field) bool { return f.is(p.label) }); i >= 0 {
		post.Label = p.readable(bytes.TrimSpace(h.fields[i].value), h)
	}
}

func (p *parser) readText(h *header, body []byte, post *source.Post) source.Reason {
	p.excess = ""
	text := p.partText(h, body, 0)
	if p.excess != "" {
		return p.excess
	}
	post.Text = p.cleaner.Signed(text.bytes, h.get(fromField))
	return ""
}
