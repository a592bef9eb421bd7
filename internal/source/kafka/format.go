package kafka

import (
	"bytes"

	"wordburst/source"
	"wordburst/source/jsonl"
	"wordburst/source/mail"
)

// Tombstone is the reason for a record with no value. It withdraws no earlier post.
const Tombstone source.Reason = "tombstone"

// A kind says how one value is read.
type kind int

const (
	anyKind kind = iota
	plainText
	jsonPost
	mailMessage
	mboxMessage
	rnewsArticle
)

var kindFormats = [...]source.Format{jsonPost: jsonl.Format, mailMessage: mail.Message, mboxMessage: mail.Mbox, rnewsArticle: mail.Rnews}

// format reads frames.
type format struct {
	name   string
	forced kind
}

func newFormat(inputFormat string) format {
	if inputFormat == "text" {
		return format{"kafka-text", plainText}
	}
	for k, f := range kindFormats {
		if f != nil && f.Name() == inputFormat {
			return format{"kafka-" + inputFormat, kind(k)}
		}
	}
	return format{"kafka", anyKind}
}

func (f format) Name() string { return f.name }

func (format) Sniff(head []byte) bool { return bytes.HasPrefix(head, []byte(frameMagic)) }

func (format) Cut(data []byte, atEOF bool) int {
	length := frameLength(data)
	if length == 0 && atEOF {
		return len(data)
	}
	return length
}

func (f format) NewParser(options source.Options) source.Parser {
	return &parser{format: f, options: options}
}

func (f format) of(value []byte) kind {
	if f.forced != anyKind {
		return f.forced
	}
	head := value[:min(len(value), source.HeadSize)]
	if looksLikeJSON(withoutSchemaID(head)) {
		return jsonPost
	}
	for k := mailMessage; k <= rnewsArticle; k++ {
		if kindFormats[k].Sniff(head) {
			return k
		}
	}
	return plainText
}

// withoutSchemaID removes the zero byte and the four of a schema's id, with which Confluent's serializers begin a value.
func withoutSchemaID(value []byte) []byte {
	const prefix = 5
	if len(value) > prefix && value[0] == 0 {
		return value[prefix:]
	}
	return value
}

// looksLikeJSON takes broken objects and lists too, whose keys must not count as words.
func looksLikeJSON(value []byte) bool {
	const blank = " \t\r\n"
	value = bytes.TrimLeft(bytes.TrimPrefix(value, []byte("\ufeff")), blank)
	inner := bytes.TrimLeft(value, "["+blank)
	isList := len(inner) < len(value)
	return len(inner) > 0 && (inner[0] == '{' || isList && inner[0] == '"')
}
