package rows

import (
	"bytes"

	"wordburst/internal/source/htmltext"
	"wordburst/source"
)

// joined returns a text that may come as a list: of words, or of Telegram's plain and styled pieces.
func (p *parser) joined(v value, code *[]byte) []byte {
	text, afterWord := p.store, false
	for item := range v.items {
		switch {
		case item.isObject() && code != nil && item.at("type") == `"pre"`:
			*code = append(item.at("text").appendTo(*code), '\n')
		case item.isObject():
			text = item.at("text").appendTo(text)
		case afterWord:
			text = item.appendTo(append(text, ' '))
		default:
			text = item.appendTo(text)
		}
		afterWord = !item.isObject()
	}
	return p.keep(text)
}

// render returns what the author wrote. It may change text in place.
func (p *parser) render(text []byte, markup source.Markup, code *[]byte) []byte {
	switch markup {
	case source.Markdown:
		return renderEntities(p.cleaner.MarkdownProse(text, code))
	case source.HTML:
		text = p.keep(htmltext.AppendPost(p.store, text, code))
	case source.Chat:
		text = unescapeReddit(p.keep(appendChat(p.store, text, code))) // Slack has the same three escapes
	}
	if p.options.KeepQuotes {
		return text
	}
	return dropQuotedLines(text)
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

// appendChat reads Slack's and Discord's markup, where three backticks set code apart even within a line.
func appendChat(dst, text []byte, code *[]byte) []byte {
	fence := []byte("```")
	for code != nil {
		before, after, _ := bytes.Cut(text, fence)
		block, rest, closed := bytes.Cut(after, fence)
		if !closed {
			break
		}
		dst, text = append(appendChatProse(dst, before), '\n'), rest
		*code = append(append(*code, unescapeReddit(block)...), '\n')
	}
	return appendChatProse(dst, text)
}

func appendChatProse(dst, text []byte) []byte {
	for {
		i := bytes.IndexAny(text, "<:")
		if i < 0 {
			return append(dst, text...)
		}
		label, size := chatReference(text[i:])
		if size == 0 {
			dst, text = append(dst, text[:i+1]...), text[i+1:]
			continue
		}
		dst, text = append(append(append(dst, text[:i]...), label...), ' '), text[i+size:]
	}
}

// chatReference measures the :emoji:, <@user>, <#channel> or <link|label> that text starts with, if any.
func chatReference(text []byte) (label []byte, size int) {
	const longest = 1 << 10
	if text[0] == ':' {
		name := text[1 : len(text)-len(bytes.TrimLeft(text[1:], "abcdefghijklmnopqrstuvwxyz0123456789_+-"))]
		if len(name) < 2 || !bytes.HasPrefix(text[1+len(name):], []byte(":")) {
			return nil, 0
		}
		return nil, len(name) + len("::")
	}
	inner, _, closed := bytes.Cut(text[1:min(len(text), longest)], []byte(">"))
	target, label, _ := bytes.Cut(inner, []byte("|"))
	if !closed || !bytes.ContainsAny(target, "@#!:") || bytes.ContainsAny(target, " \n") {
		return nil, 0
	} else if bytes.IndexByte(target, ':') < 0 { // the label of a user or channel is not the author's
		label = nil
	}
	return label, len(inner) + len("<>")
}
