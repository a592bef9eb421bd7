package collate

import (
	"bytes"
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"wordburst/internal/ascii"
	"wordburst/internal/seek"
	"wordburst/source"
)

// KeyOf returns the key of an id or name.
func KeyOf(name []byte) Key {
	if len(name) == 0 {
		return 0
	}
	return Key(xxhash.Sum64(name))
}

// Key returns the key by which replies name the post.
func (p *Post) Key() Key {
	if p.ID == "" {
		return 0
	}
	return Key(xxhash.Sum64String(p.ID))
}

// SubjectKey returns the same key for a subject and the replies to it, or 0 for none.
func SubjectKey(subject []byte) Key {
	var buffer [128 + ascii.Slack]byte
	subject = withoutTags(subject)
	if ascii.Count(subject, ' ', '~') != len(subject) || ascii.CountWords(subject) != ascii.Count(subject, ' ', ' ')+1 {
		subject = bytes.ToLower(bytes.Join(bytes.Fields(subject), []byte(" ")))
	}
	subject = ascii.AppendLower(buffer[:0], subject)
	if isNoSubject(subject) {
		return 0
	}
	return KeyOf(subject)
}

// isNoSubject knows what mailers write for an empty subject. In any language it
// is a few words in brackets, such as "(no subject)", "<none>" or "(sans objet)".
func isNoSubject(subject []byte) bool {
	const mostWords = 4
	switch string(subject) {
	case "no subject", "none", "untitled", "your mail":
		return true
	}
	for _, pair := range [...][2]string{{"(", ")"}, {"<", ">"}, {"（", "）"}} {
		rest, opens := bytes.CutPrefix(subject, []byte(pair[0]))
		if inside, closes := bytes.CutSuffix(rest, []byte(pair[1])); opens && closes {
			return ascii.CountWords(inside) <= mostWords && !bytes.ContainsAny(inside, "0123456789()<>.")
		}
	}
	return false
}

var replyTags = [][]byte{[]byte("re"), []byte("aw"), []byte("fwd"), []byte("fw")}

// withoutTags removes leading tags such as "Re:", "RE[2]:" and "[list]".
func withoutTags(subject []byte) []byte {
	for {
		subject = bytes.TrimSpace(subject)
		end := seek.Byte(subject, ':')
		if len(subject) > 0 && subject[0] == '[' {
			end = seek.Byte(subject, ']')
		} else if end >= 0 && !isReplyTag(subject[:end]) {
			end = -1
		}
		if end < 0 {
			return subject
		}
		subject = subject[end+1:]
	}
}

func isReplyTag(tag []byte) bool {
	for len(tag) > 0 && tag[len(tag)-1]|0x20-'a' >= 26 { // a count of replies, or a space
		tag = tag[:len(tag)-1]
	}
	for _, known := range replyTags {
		if bytes.EqualFold(tag, known) {
			return true
		}
	}
	return false
}

// ContentKey hashes what can differ between posts of one id and time.
func ContentKey(p *source.Post, parents []Key) Key {
	var buffer [256]byte
	keys := buffer[:0]
	for _, parts := range [...][][]byte{{p.Text, p.Author, p.Subject, p.Thread}, p.Groups} {
		for _, part := range parts {
			keys = binary.LittleEndian.AppendUint64(keys, uint64(KeyOf(part)))
		}
	}
	for _, parent := range parents {
		keys = binary.LittleEndian.AppendUint64(keys, uint64(parent))
	}
	return KeyOf(keys)
}
