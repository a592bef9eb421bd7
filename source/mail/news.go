package mail

import (
	"bytes"

	"wordburst/internal/source/date"
)

const rnewsMark = "#! rnews "

func isRnewsLine(line, nextLine []byte) bool {
	name, _ := cutField(nextLine)
	return rnewsLength(line) > 0 && name != nil
}

func rnewsEnd(record []byte) int {
	line, article := cutLine(record)
	return len(record) - len(article) + rnewsLength(line)
}

func rnewsLength(line []byte) int {
	digits, _, _ := bytes.Cut(bytes.TrimSpace(line[len(rnewsMark):]), []byte(" "))
	return parseLength(digits)
}

// aNewsFields are the lines that open an A-news article, which has no field names.
var aNewsFields = [...][]byte{
	[]byte("Message-ID"), []byte("Newsgroups"), []byte("From"), []byte("Date"), []byte("Subject"),
}

// readANews is [header.read] for an A-news article (RFC 850, section 2).
func (h *header) readANews(article []byte) (body []byte, ok bool) {
	body, ok = bytes.CutPrefix(article, []byte("A"))
	if !ok {
		return nil, false
	}
	h.reset()
	for _, name := range aNewsFields {
		var line []byte
		line, body = cutLine(body)
		h.add(name, line)
	}
	_, dated := date.Parse(h.get(dateField))
	id := h.get(messageIDField)
	return body, dated && isWord(id) && bytes.ContainsRune(id, '.') && isWord(h.get(newsgroupsField)) && isWord(h.get(fromField))
}

func isWord(text []byte) bool {
	return len(text) > 0 && !bytes.ContainsAny(text, " \t:")
}
