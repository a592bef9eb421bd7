package mail

import (
	"bytes"
	"fmt"
	"slices"

	"wordburst/internal/seek"
	"wordburst/source"
)

// A digest is a message in which a list sends several posts at once.
type digest struct {
	header  header
	id      []byte
	time    int64
	unread  [][]byte // messages
	decoded bool     // they were cut from the digest's text, and are UTF-8 already
}

// openDigest reports whether the message is a digest, and finds its posts.
func (p *parser) openDigest(h *header, body []byte, post *source.Post) bool {
	if (len(post.Parents) > 0 || !isDigestSubject(post.Subject)) && !equalFold(mediaType(h.get(contentTypeField)), "multipart/digest") {
		return false
	}
	text := p.partText(h, body, 0)
	d := digest{header: *h, id: post.ID, time: post.Time, unread: p.enclosed}
	if len(d.unread) == 0 {
		d.unread, d.decoded = splitPlainDigest(text.bytes), true
	}
	if len(d.unread) == 0 || len(d.unread) > source.MaxItems || p.excess != "" {
		return false
	}
	d.header.fields = slices.Clone(h.fields)
	p.digest = d
	return true
}

// isDigestSubject is false for an answer, which has its own words above the digest's.
func isDigestSubject(subject []byte) bool {
	at := max(seek.Index(subject, "igest"), seek.Index(subject, "IGEST"))
	return at > 0 && seek.Byte(subject[:at], ':') < 0
}

// NextEnclosed implements [source.Bundler].
func (p *parser) NextEnclosed(post *source.Post) bool {
	d := &p.digest
	if len(d.unread) == 0 {
		return false
	}
	post.Reset()
	post.Dropped = p.readEnclosed(trimStart(d.unread[0]), post)
	d.unread = d.unread[1:]
	return true
}

// readEnclosed lends a post the digest's time, id and groups, if it has none.
func (p *parser) readEnclosed(message []byte, post *source.Post) source.Reason {
	h, d := &p.headers[0], &p.digest
	body := h.read(message)
	if reason := h.fault(); reason != "" {
		return reason
	}
	p.describe(h, nil, post)
	if post.Time == source.NoTime {
		post.Time = d.time
	}
	if len(post.ID) == 0 && len(d.id) > 0 { // so that copies of the digest give repeats
		post.ID = p.keep(fmt.Appendf(p.bytes, "%s#%d", d.id, len(d.unread)))
	}
	if len(post.Groups) == 0 {
		post.Groups = appendGroups(post.Groups, &d.header)
	}
	if !p.selected(post, h, &d.header) {
		return source.NotSelected
	}
	// Mailman decodes a post for a plain digest, and keeps the Content-Type that it had.
	if d.decoded && !h.has(contentTransferEncodingField) && !hasPrefixFold(mediaType(h.get(contentTypeField)), "multipart/") {
		post.Text = p.cleaner.Signed(body, h.get(fromField))
		return ""
	}
	return p.readText(h, body, post)
}

// enclose notes the messages among the parts of a multipart/digest.
func (p *parser) enclose(parts [][]byte, depth int) {
	for _, part := range parts {
		h, body := p.splitPart(part, depth)
		if kind := mediaType(h.get(contentTypeField)); len(kind) == 0 || hasPrefixFold(kind, "message/") {
			p.enclosed = append(p.enclosed, p.decodeTransfer(h, body))
		}
	}
}

// splitPlainDigest returns the messages that lie between lines of hyphens (RFC 1153).
// A line that neither a header nor the trailer follows is part of a post.
func splitPlainDigest(text []byte) (messages [][]byte) {
	const shortestRule = 30
	start, end := -1, len(text)
	for rest := text; len(rest) > 0 && len(messages) <= source.MaxItems; {
		at := len(text) - len(rest)
		var line []byte
		line, rest = cutLine(rest)
		line = bytes.TrimRight(line, " ")
		if len(line) < shortestRule || len(bytes.TrimLeft(line, "-")) > 0 {
			continue
		}
		switch message := trimStart(rest); {
		case (start < 0 || len(line) == shortestRule) && opensMessage(message):
			if start >= 0 {
				messages = append(messages, text[start:at])
			}
			start, end = len(text)-len(message), len(text)
		case len(line) == shortestRule && start >= 0 && opensTrailer(message):
			end = min(end, at)
		}
	}
	if len(messages) == 0 && end == len(text) { // one rule proves nothing
		return nil
	}
	return append(messages, text[start:end])
}

func opensMessage(text []byte) bool {
	const longestHeader = 16 << 10
	line, _ := cutLine(text)
	if name, _ := cutField(line); name == nil {
		return false
	}
	var h header
	h.read(text[:min(len(text), longestHeader)])
	return h.has(fromField) && (h.has(dateField) || h.has(subjectField))
}

// opensTrailer knows RFC 1153's closing words, and the footer that Mailman puts before them.
func opensTrailer(text []byte) bool {
	return hasPrefixFold(text, "end of ") || hasPrefixFold(text, "subject: digest footer") || hasPrefix(text, "_____")
}
