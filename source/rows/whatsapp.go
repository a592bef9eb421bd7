package rows

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordburst/source"
)

// WhatsApp reads the text that Android and iOS export of a chat.
var WhatsApp = &source.Decoder{Name: "whatsapp", Title: "a WhatsApp chat", Sniff: sniffWhatsApp, Decode: decodeWhatsApp}

// noticeMark is the invisible character before what iOS wrote itself.
const noticeMark = "\u200e"

// sniffWhatsApp asks for names as well as times, which a diary lacks.
func sniffWhatsApp(head []byte) bool {
	if stamp, _ := cutStamp(view(trim(head))); stamp == "" {
		return false
	}
	stamped, named := 0, 0
	for line := range strings.Lines(view(head)) {
		if stamp, rest := cutStamp(line); stamp != "" {
			stamped++
			if author, _ := cutAuthor(rest); author != "" {
				named++
			}
		}
	}
	return 3*named > stamped
}

func decodeWhatsApp(doc *source.Document) (source.Decoded, error) {
	return fromHead(doc, func(head []byte, whole bool) (source.Decoded, bool, error) {
		rows := rowsOf(chatLog{}, head, whole)
		f, _ := infer(rows, doc.Posts, typed)
		// The messages are in order, so they lose little if their dates cannot be read.
		return source.Decoded{Reader: doc, Format: newFormat(chatLog{}, layout{clock: f.clock}), Verbatim: true, Appendable: true}, f.ambiguous == "", nil
	})
}

// cutStamp parts "1/2/22, 08:15 - " or "[1/2/22, 8:15:00 AM] " from the rest of a message.
func cutStamp(message string) (stamp, rest string) {
	const longest = 48
	rest, ends := strings.TrimPrefix(message, noticeMark), "-–"
	if strings.HasPrefix(rest, "[") {
		rest, ends = rest[1:], "]"
	}
	line, _, _ := strings.Cut(rest[:min(len(rest), longest)], "\n")
	d, isDate := cutNumericDate(line)
	end := strings.IndexAny(d.rest, ends)
	if !isDate || end < 0 {
		return "", message
	}
	clock, isLog := strings.TrimPrefix(d.rest[:end], ","), d.hasYear && d.rest[0] != ','
	if first, _ := utf8.DecodeRuneInString(clock); isLog || !unicode.IsSpace(first) || !strings.ContainsAny(clock, ":.") {
		return "", message
	}
	stamp = line[:len(line)-len(d.rest)+end]
	_, size := utf8.DecodeRuneInString(rest[len(stamp):])
	return stamp, strings.TrimLeftFunc(rest[len(stamp)+size:], unicode.IsSpace)
}

func cutAuthor(message string) (author, text string) {
	const longest = 80
	author, text, found := strings.Cut(message, ": ")
	if !found || len(author) > longest || strings.ContainsAny(author, "\"\n") {
		return "", message
	}
	return author, text
}

type chatLog struct{}

func (chatLog) Cut(data []byte, atEOF bool) int {
	for at := bytes.IndexByte(data, '\n') + 1; at > 0; {
		if stamp, _ := cutStamp(view(data[at:])); stamp != "" {
			return at
		}
		i := bytes.IndexByte(data[at:], '\n')
		if i < 0 {
			break
		}
		at += i + 1
	}
	if atEOF {
		return len(data)
	}
	return 0
}

func (chatLog) split(record []byte, into *row) (bool, source.Reason) {
	stamp, message := cutStamp(view(trim(record)))
	author, text := cutAuthor(message)
	text = strings.TrimSuffix(strings.TrimSuffix(text, "<This message was edited>"), noticeMark)
	if first, caption, _ := strings.Cut(text, "\n"); strings.HasSuffix(strings.TrimSpace(first), "(file attached)") {
		text = caption
	}
	switch {
	case stamp == "" && message == "":
		return false, ""
	case stamp == "":
		return true, source.Malformed
	case slices.Contains([]string{"This message was deleted", "You deleted this message"}, strings.Trim(text, noticeMark+".")):
		return true, source.Deleted
	case author == "", text == "null", strings.HasPrefix(text, noticeMark), strings.HasPrefix(text, "<") && strings.IndexByte(text, '>') == len(text)-1:
		return true, source.NotAPost
	}
	d, _ := cutNumericDate(stamp)
	if !strings.Contains(d.rest, ":") { // 08.15
		stamp = stamp[:len(stamp)-len(d.rest)] + strings.Replace(d.rest, ".", ":", 2)
	}
	into.add("time", into.literal(stamp))
	into.add("author", into.literal(author))
	into.add("text", into.literal(text))
	return true, ""
}
