package jsonl

import (
	"strconv"
	"time"

	"wordburst/internal/source/jsonstring"
	"wordburst/source"
)

// Append appends post as one line of the post schema, with its line end. Parsing
// the line gives the same post, byte for byte: it is marked as already clean.
// The time must lie in the years 1 to 9999, and the lists hold no empty item.
func Append(dst []byte, post *source.Post) []byte {
	dst = append(dst, '{')
	dst = appendField(dst, `"id":`, post.ID)
	if !post.Unthreaded {
		dst = appendField(dst, `"thread":`, post.Thread)
		dst = appendList(dst, `"parents":`, post.Parents)
	}
	if post.Time != source.NoTime {
		dst = append(dst, `"time":`...)
		dst = time.UnixMilli(post.Time).UTC().AppendFormat(dst, `"2006-01-02T15:04:05.999Z",`)
	}
	dst = appendField(dst, `"author":`, post.Author)
	dst = appendField(dst, `"subject":`, post.Subject)
	if len(post.Groups) > 0 {
		dst = appendList(dst, `"group":`, post.Groups)
	}
	dst = appendField(dst, `"dropped":`, []byte(post.Dropped))
	dst = appendField(dst, `"code":`, post.Code)
	if post.Mail {
		dst = append(dst, `"mail":true,`...)
	}
	if post.Counted {
		dst = append(dst, `"counted":true,`...)
	}
	if post.Ranked {
		dst = append(strconv.AppendUint(append(dst, `"tie":`...), uint64(post.Tie), 10), ',')
	}
	dst = jsonstring.AppendQuoted(append(dst, `"clean":true,"text":`...), post.Text)
	return append(dst, "}\n"...)
}

// appendField leaves out an empty field.
func appendField(dst []byte, key string, text []byte) []byte {
	if len(text) == 0 {
		return dst
	}
	return append(jsonstring.AppendQuoted(append(dst, key...), text), ',')
}

func appendList(dst []byte, key string, items [][]byte) []byte {
	dst = append(append(dst, key...), '[')
	for i, item := range items {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = jsonstring.AppendQuoted(dst, item)
	}
	return append(dst, "],"...)
}
