// Package htmltext renders HTML mail as the plain text that its author could
// have sent instead.
package htmltext

import (
	"bytes"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxMarks bounds the quote marks of a line, so that the text stays in
// proportion to the page however deeply its blockquotes nest.
const maxMarks = 8

// Append appends the text of a UTF-8 page to dst. Lines of a blockquote start with "> ".
func Append(dst, page []byte) []byte {
	r := renderer{text: dst}
	for tokens := html.NewTokenizer(bytes.NewReader(page)); ; {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			return r.text
		case html.TextToken:
			r.write(tokens.Text())
		case html.StartTagToken, html.EndTagToken:
			name, _ := tokens.TagName()
			r.tag(atom.Lookup(name), kind == html.StartTagToken)
		case html.SelfClosingTagToken:
			tokens.NextIsNotRawText()
			name, _ := tokens.TagName()
			r.layOut(atom.Lookup(name))
		}
	}
}

type renderer struct {
	text                 []byte
	quotes               int
	hidden, preformatted bool
	midLine, spaceDue    bool
}

func (r *renderer) tag(name atom.Atom, opens bool) {
	r.layOut(name)
	switch name {
	case atom.Script, atom.Style, atom.Title, atom.Iframe, atom.Noscript, atom.Noembed, atom.Noframes:
		r.hidden = opens
	case atom.Pre:
		r.preformatted = opens
	case atom.Blockquote:
		if opens {
			r.quotes++
		} else {
			r.quotes = max(r.quotes-1, 0)
		}
	}
}

func (r *renderer) layOut(name atom.Atom) {
	switch name {
	case atom.Br:
		r.newLine()
	case atom.Td, atom.Th, atom.Img:
		r.spaceDue = true
	case atom.P, atom.Div, atom.Blockquote, atom.Pre, atom.Hr, atom.Table, atom.Tr, atom.Caption,
		atom.Ul, atom.Ol, atom.Li, atom.Dt, atom.Dd, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Address, atom.Article, atom.Aside, atom.Center, atom.Footer, atom.Header, atom.Section, atom.Option:
		if r.midLine {
			r.newLine()
		}
	}
}

func (r *renderer) write(text []byte) {
	if r.hidden {
		return
	}
	for _, c := range bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" ")) {
		switch {
		case r.preformatted && c == '\n':
			r.newLine()
		case !r.preformatted && (c == ' ' || c == '\t' || c == '\n'):
			r.spaceDue = true
		default:
			r.put(c)
		}
	}
}

func (r *renderer) put(c byte) {
	if !r.midLine {
		for range min(r.quotes, maxMarks) {
			r.text = append(r.text, "> "...)
		}
	} else if r.spaceDue {
		r.text = append(r.text, ' ')
	}
	r.text, r.midLine, r.spaceDue = append(r.text, c), true, false
}

func (r *renderer) newLine() {
	r.text, r.midLine = append(r.text, '\n'), false
}
