package files

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"wordburst/internal/source/formats"
	"wordburst/source"
	"wordburst/source/rows"
	"wordburst/source/text"
)

// identify sets a file's kind and format from its first bytes, or finds the decoder that can.
func (o *Options) identify(f *File, head []byte) {
	f.Kind = Text
	if bytes.HasPrefix(head, []byte(formats.SummaryMagic)) || strings.HasSuffix(f.Name, ".wbs") {
		f.Kind = Summary // by name too, so that a damaged one is refused, not skipped
		return
	}
	f.ours = isOwnOutput(head)
	mark, named := text.ByteOrderMark(head)
	stored := head
	head = decodeHead(head[mark:], named)
	f.empty = len(head) < 64 && len(bytes.TrimSpace(head)) == 0
	f.Format = o.formatOf(head)
	if !f.empty && (f.Format == nil || f.Format == rows.JSONLines) {
		f.decoder = o.decoderOf(decodeHead(stored[mark:], o.encodingOf(stored)))
	}
	if f.Format != nil {
		f.Kind = Posts
	} else if f.decoder == nil && !o.Force {
		f.foreign = cmp.Or(formats.Refusal(head), o.whyNotText(head, mark))
	}
}

// decoderOf leaves what is binary or refused to the decoders that seek.
func (o *Options) decoderOf(head []byte) *source.Decoder {
	isText := bytes.IndexByte(head, 0) < 0 && formats.Refusal(head) == ""
	for _, decoder := range o.decoders() {
		if o.Force || (isText || decoder.Seeks) && decoder.Sniff(head) {
			return decoder
		}
	}
	return nil
}

func (o *Options) formatOf(head []byte) source.Format {
	if i := slices.IndexFunc(o.formats(), func(format source.Format) bool { return o.Force || format.Sniff(head) }); i >= 0 {
		return o.formats()[i]
	}
	return nil
}

var preamble = regexp.MustCompile("^((#|//|```).*\n\\s*)+")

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
	if o.hasLoneCRs(head) {
		return `records whose lines end in a lone CR: pipe them through tr '\r' '\n'` + orText
	} else if before := preamble.Find(head); before != nil && (o.formatOf(head[len(before):]) != nil || rows.JSON.Sniff(head[len(before):])) {
		return fmt.Sprintf("posts after a comment or code fence: remove the first %d bytes%s", len(before), orText)
	}
	return ""
}

func (o *Options) hasLoneCRs(head []byte) bool {
	if bytes.IndexByte(head, '\n') >= 0 {
		return false
	}
	mended := bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
	return o.formatOf(mended) != nil || o.decoderOf(mended) != nil
}
