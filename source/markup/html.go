// Package markup reads running text out of pages, books, editions, crawls and subtitles.
package markup

import (
	"bytes"
	"slices"
	"strings"

	"wordburst/internal/source/htmltext"
	"wordburst/internal/source/xmltag"
	"wordburst/source"
)

// HTML reads HTML and XHTML.
var HTML = &source.Decoder{Name: "html", Title: "HTML", Sniff: sniffHTML, Decode: func(doc *source.Document) (source.Decoded, error) {
	return source.Decoded{Reader: htmltext.Reader(doc, source.MaxPost)}, nil
}}

var (
	pageTags  = []string{"html", "head", "body", "meta", "title"}
	blockTags = []string{"p", "div", "h1", "h2", "h3", "section", "article", "main", "table", "ul"}
)

// sniffHTML takes a page by its first tag, and a part of one if that tag is a block that is also closed.
func sniffHTML(head []byte) bool {
	if !bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		return false
	}
	for rest := strings.ToLower(string(head)); ; {
		text, tag, after := xmltag.Next(rest)
		switch {
		case strings.TrimSpace(text) != "":
			return false
		case strings.HasPrefix(tag.Body, "!doctype html"), tag.Name == "html":
			return true
		case tag.Kind != xmltag.Other:
			return slices.Contains(pageTags, tag.Name) && strings.Contains(after, "</") ||
				slices.Contains(blockTags, tag.Name) && strings.Contains(after, "</"+tag.Name+">")
		}
		rest = after
	}
}
