package markup

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"wordburst/internal/source/pieces"
	"wordburst/internal/source/xmltag"
	"wordburst/source"
)

// TEI reads an edition's text, less its header, speakers' labels, notes and rejected readings.
var TEI = &source.Decoder{Name: "tei", Title: "a TEI edition", Sniff: sniffTEI, Decode: decodeTEI}

func sniffTEI(head []byte) bool {
	root := xmltag.Root(head)
	return slices.Contains([]string{"TEI", "TEI.2", "teiCorpus", "teiCorpus.2"}, root[strings.IndexByte(root, ':')+1:])
}

const maxDepth = 10_000

var (
	apparatus = strings.Fields("teiHeader standOff facsimile sourceDoc speaker note fw figDesc desc del rdg am")
	// originals are left out of a choice, which also holds the editor's reading.
	originals = strings.Fields("sic abbr orig")
	// inline elements may stand within a word. Any other parts words.
	inline = strings.Fields("hi emph c g seg m choice sic corr abbr expan ex am orig reg add del subst supplied unclear damage " +
		"app lem rdg anchor name persName placeName orgName rs foreign title ref")
)

type edition struct {
	decoder *xml.Decoder
	input   io.LimitedReader // is refilled for each token, which bounds its size
	open    []string
	hiding  int    // the depth of the element that is being left out, or 0
	held    []byte // white space and hyphens, which a break within a word takes back
	joining bool
}

func decodeTEI(doc *source.Document) (source.Decoded, error) {
	e := &edition{input: io.LimitedReader{R: doc}}
	e.decoder = xml.NewDecoder(&e.input)
	e.decoder.Entity = xml.HTMLEntity
	e.decoder.CharsetReader = func(_ string, utf8 io.Reader) (io.Reader, error) { return utf8, nil }
	return source.Decoded{Reader: pieces.Reader(e.next)}, nil
}

func (e *edition) next(dst []byte) ([]byte, error) {
	e.input.N = source.MaxPost
	token, err := e.decoder.Token()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); e.input.N == 0 || len(e.open) > maxDepth {
		return dst, fmt.Errorf("the XML is nested more than %d deep, or has over %d MiB between two tags", maxDepth, source.MaxPost>>20)
	} else if ok {
		return dst, fmt.Errorf("the XML is truncated or damaged in line %d (%.200q): mend it, or expand its own entities with xmllint --noent", syntax.Line, syntax.Msg)
	}
	switch t := token.(type) {
	case xml.StartElement:
		e.start(t)
	case xml.EndElement:
		e.end(t.Name.Local)
	case xml.CharData:
		dst = e.appendText(dst, t)
	}
	return dst, err
}

func (e *edition) isIn(name string) bool { return len(e.open) > 0 && e.open[len(e.open)-1] == name }

func (e *edition) start(t xml.StartElement) {
	name := t.Name.Local
	hides := slices.Contains(apparatus, name) || e.isIn("choice") && slices.Contains(originals, name)
	e.open = append(e.open, name)
	if e.hiding == 0 && slices.Contains(t.Attr, xml.Attr{Name: xml.Name{Local: "break"}, Value: "no"}) {
		e.held, e.joining = e.held[:0], true
	}
	e.part(name)
	if e.hiding == 0 && hides {
		e.hiding = len(e.open)
	}
}

func (e *edition) end(name string) {
	e.part(name)
	if e.hiding == len(e.open) {
		e.hiding = 0
	}
	e.open = e.open[:len(e.open)-1]
}

func (e *edition) part(name string) {
	if e.hiding == 0 && !e.joining && !slices.Contains(inline, name) && !bytes.HasSuffix(e.held, []byte("\n")) {
		e.held = append(e.held, '\n')
	}
}

func (e *edition) appendText(dst, text []byte) []byte {
	const space = " \t\r\n"
	if e.joining || e.isIn("choice") {
		text = bytes.TrimLeft(text, space)
	}
	if e.hiding > 0 || len(text) == 0 {
		return dst
	}
	words := bytes.TrimRight(text, space+"-¬")
	if len(words) > 0 || len(e.held) > 1<<10 {
		dst, e.held, e.joining = append(append(dst, e.held...), words...), e.held[:0], false
	}
	e.held = append(e.held, text[len(words):]...)
	return dst
}
