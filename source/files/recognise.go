package files

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"wordburst/internal/source/formats"
	"wordburst/source"
	"wordburst/source/text"
)

// recognise sets a file's kind and format from its first bytes.
func (o *Options) recognise(f *File, head []byte) {
	f.Kind = Text
	if bytes.HasPrefix(head, []byte(formats.SummaryMagic)) || strings.HasSuffix(f.Name, ".wbs") {
		f.Kind = Summary // by name too, so that a damaged one is refused, not skipped
		return
	}
	f.ours = isOwnOutput(head)
	mark, named := text.ByteOrderMark(head)
	head = head[mark:]
	if named != nil {
		head, _ = named.NewDecoder().Bytes(head)
	}
	f.empty = len(head) < 64 && len(bytes.TrimSpace(head)) == 0
	f.Format = o.formatOf(head)
	if f.Format != nil {
		f.Kind = Posts
	} else if !o.Force {
		f.foreign = o.whyNotText(head, mark)
	}
}

func (o *Options) formatOf(head []byte) source.Format {
	if i := slices.IndexFunc(o.formats(), func(format source.Format) bool { return o.Force || format.Sniff(head) }); i >= 0 {
		return o.formats()[i]
	}
	return nil
}

var (
	jsonDocument = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:`)
	preamble     = regexp.MustCompile("^((#|//|```).*\n\\s*)+")
)

// whyNotText explains a file of no format whose words would be nonsense: a binary
// one, or posts that are stored a little wrongly.
func (o *Options) whyNotText(head []byte, mark int) string {
	const orText = "; if it is text, add --input-format text"
	if nul := bytes.IndexByte(head, 0); nul >= 0 {
		if mark == 0 {
			head, _ = io.ReadAll(text.Decode(bytes.NewReader(head), o.Encoding, 0, true))
		}
		if bytes.IndexByte(head, 0) >= 0 {
			return fmt.Sprintf("a binary file (a NUL at byte %d): if it is UTF-16, add --encoding utf-16le%s", mark+nul, orText)
		}
	}
	if bytes.IndexByte(head, '\n') < 0 && o.formatOf(bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))) != nil {
		return `posts whose lines end in a lone CR: pipe them through tr '\r' '\n'` + orText
	} else if jsonDocument.Match(head) {
		return `JSON, but not one post on each line: pipe it through jq -c '.[]', or jq -c .` + orText
	} else if before := preamble.Find(head); before != nil && o.formatOf(head[len(before):]) != nil {
		return fmt.Sprintf("posts after a comment or code fence: remove the first %d bytes%s", len(before), orText)
	}
	return ""
}
