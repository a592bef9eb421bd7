package mail

import (
	"wordburst/internal/source/clean"
	"wordburst/source"
)

type parser struct {
	arena
	batch    *batch // nil for single messages
	where    []condition
	charsets charsets
	cleaner  *clean.Cleaner
	headers  [MaxDepth + 1]header // storage for the message's, then one for each level of parts
	excess   source.Reason        // the limit that a part is past
}

func newParser(options source.Options, b *batch) *parser {
	return &parser{
		batch:    b,
		where:    conditions(options.Where),
		charsets: newCharsets(options.Encoding),
		cleaner:  clean.New(options.KeepQuotes),
	}
}

func (p *parser) Parse(record []byte, post *source.Post) bool {
	post.Reset()
	p.reset()
	separator, message, ok := p.cutSeparator(trimStart(record))
	if len(record) > source.MaxPost {
		post.Dropped = source.TooLarge
	} else if ok {
		post.Dropped = p.read(separator, message, post)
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
	return nil, record, len(record) > 0
}

func (p *parser) read(separator, message []byte, post *source.Post) source.Reason {
	h := &p.headers[0]
	body, isANews := h.readANews(message)
	if !isANews {
		body = h.read(message)
	}
	if h.tooLarge {
		return source.TooLarge
	} else if len(h.fields) == 0 {
		return source.Malformed
	}
	p.describe(h, post)
	post.Time = postTime(h, separator)
	switch {
	case !p.selected(h, post):
		return source.NotSelected
	case isExpunged(h):
		return source.Deleted
	}
	return p.readText(h, body, post)
}

// describe fills in what the header says. The second names are early B-news's.
func (p *parser) describe(h *header, post *source.Post) {
	post.ID = p.ownID(h.either(messageIDField, articleIDField))
	post.Parents = p.appendParents(post.Parents, h, post.ID)
	post.Author = p.address(h.either(fromField, senderField))
	post.Subject = p.readable(h.either(subjectField, titleField), h)
	post.Groups, post.Mail = appendGroups(post.Groups, h), true
}

func (p *parser) readText(h *header, body []byte, post *source.Post) source.Reason {
	if p.batch != nil && p.batch.escapesFrom {
		body = p.unescapeFrom(body)
	}
	p.excess = ""
	text := p.partText(h, body, 0)
	if p.excess != "" {
		return p.excess
	}
	post.Text = p.cleaner.TrimSigned(p.cleaner.Mail(text.bytes), h.get(fromField))
	return ""
}
