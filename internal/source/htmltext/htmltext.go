// Package htmltext renders HTML as the plain text that its author could
// have sent instead.
package htmltext

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"wordburst/internal/source/pieces"
)

// maxMarks bounds the quote marks of a line, so that the text stays in
// proportion to the page however deeply its blockquotes nest.
const maxMarks = 8

// Append appends the text of a UTF-8 page to dst. Lines of a blockquote start with "> ".
func Append(dst, page []byte) []byte { return (&renderer{text: dst}).render(page) }

// AppendPost is [Append] for a forum, where an aside quotes another post or page. Unless code is nil,
// what is preformatted and not quoted goes there instead.
func AppendPost(dst, page []byte, code *[]byte) []byte {
	return (&renderer{text: dst, code: code, quoting: atom.Aside}).render(page)
}

// Reader gives the text of a page of any length, without its menus and ruby.
func Reader(page io.Reader, maxToken int) io.Reader {
	r := renderer{tokens: html.NewTokenizer(page), isDocument: true}
	r.tokens.SetMaxBuf(maxToken)
	return pieces.Reader(func(dst []byte) ([]byte, error) {
		r.text = dst
		if r.step() {
			return r.text, nil
		} else if errors.Is(r.tokens.Err(), html.ErrBufferExceeded) {
			return nil, fmt.Errorf("it has a tag, or text between two tags, of over %d MiB: split it", maxToken>>20)
		}
		return append(r.text, '\n'), r.tokens.Err()
	})
}

func (r *renderer) render(page []byte) []byte {
	t := tokenizers.Get().(*tokenizer)
	defer tokenizers.Put(t)
	t.page.Reset(page)
	t.inUse = t.unused
	r.tokens = &t.inUse
	for r.step() {
	}
	return r.text
}

// An [html.Tokenizer] cannot be reset, and a new one's buffer is larger than most posts. A copy of an unused one shares that buffer.
type tokenizer struct {
	page          bytes.Reader
	unused, inUse html.Tokenizer
}

var tokenizers = sync.Pool{New: func() any {
	t := new(tokenizer)
	t.unused = *html.NewTokenizer(&t.page)
	return t
}}

type renderer struct {
	tokens               *html.Tokenizer
	text                 []byte
	code                 *[]byte
	quoting              atom.Atom // an element that quotes, besides blockquote
	isDocument           bool
	quotes, menus        int
	hidden, preformatted bool
	midLine, spaceDue    bool
}

// step renders one token, if there is one.
func (r *renderer) step() bool {
	switch kind := r.tokens.Next(); kind {
	case html.ErrorToken:
		return false
	case html.TextToken:
		r.write(r.tokens.Text())
	case html.StartTagToken, html.EndTagToken:
		name, _ := r.tokens.TagName()
		r.tag(atom.Lookup(name), kind == html.StartTagToken)
	case html.SelfClosingTagToken:
		r.tokens.NextIsNotRawText()
		name, _ := r.tokens.TagName()
		r.layOut(atom.Lookup(name))
	}
	return true
}

func (r *renderer) inCode() bool { return r.code != nil && r.preformatted && r.quotes == 0 }

func (r *renderer) tag(name atom.Atom, opens bool) {
	r.layOut(name)
	switch name {
	case atom.Script, atom.Style, atom.Title, atom.Iframe, atom.Noscript, atom.Noembed, atom.Noframes:
		r.hidden = opens
	case atom.Pre:
		r.preformatted = opens
	case atom.Nav:
		r.menus = nest(r.menus, opens && r.isDocument)
	case atom.Rt, atom.Rp, atom.Ruby:
		r.hidden = opens && r.isDocument && name != atom.Ruby
	case 0:
	case atom.Blockquote, r.quoting:
		r.quotes = nest(r.quotes, opens && !r.isDocument)
	}
}

func nest(depth int, opens bool) int {
	if opens {
		return depth + 1
	}
	return max(depth-1, 0)
}

func (r *renderer) layOut(name atom.Atom) {
	if r.inCode() && (name == atom.Br || name == atom.Pre) {
		*r.code = append(*r.code, '\n')
	}
	switch name {
	case atom.Br:
		r.newLine()
	case atom.Td, atom.Th, atom.Img:
		r.spaceDue = true
	case atom.P, atom.Div, atom.Blockquote, atom.Pre, atom.Hr, atom.Table, atom.Tr, atom.Caption,
		atom.Ul, atom.Ol, atom.Li, atom.Dt, atom.Dd, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Address, atom.Article, atom.Aside, atom.Center, atom.Footer, atom.Header, atom.Section, atom.Option,
		atom.Figure, atom.Figcaption, atom.Main, atom.Nav, atom.Summary, atom.Button:
		if r.midLine {
			r.newLine()
		}
	}
}

func (r *renderer) write(text []byte) {
	if r.hidden || r.menus > 0 {
		return
	} else if r.inCode() {
		*r.code = append(*r.code, text...)
		return
	}
	if noBreak := []byte("\u00a0"); bytes.Contains(text, noBreak) {
		text = bytes.ReplaceAll(text, noBreak, []byte(" "))
	}
	for _, c := range text {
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
