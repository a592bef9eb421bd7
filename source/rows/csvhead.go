package rows

import (
	"bytes"

	"slices"
	"strconv"

	"wordburst/source"
)

// CSV reads tables whose cells are parted by commas, semicolons, tabs or bars.
var CSV = &source.Decoder{Name: "csv", Title: "a table", Sniff: sniffCSV, Decode: decodeCSV}

// sniffCSV ends the last line, but not a quoted cell, which the head may have cut short.
func sniffCSV(head []byte) bool {
	return bestGrid(slices.Concat(head, []byte("\r\n")), false).isTable()
}

const (
	gridRows  = 100 // are enough to judge by
	titleRows = 10  // may stand above the header
)

// A grid is the start of a file, as one syntax reads it.
type grid struct {
	syntax  csvSyntax
	rows    [][]cell // that are not empty
	ends    []int    // of each of them
	header  int      // its row, or -1
	named   bool     // the header has a usual name for the text
	width   int
	fitting int  // how many rows below the header have that width
	isProse bool // by what follows most commas or semicolons
}

func bestGrid(head []byte, whole bool) *grid {
	newline := byte('\n')
	if i := bytes.IndexAny(head, "\r\n"); i >= 0 && i+1 < len(head) && head[i] == '\r' && head[i+1] != '\n' && head[i+1] != '\r' {
		newline = '\r'
	}
	var best *grid
	for _, s := range []csvSyntax{{delimiter: ',', quotes: true}, {delimiter: ';', quotes: true}, {delimiter: '\t', quotes: true}, {delimiter: '\t'}, {delimiter: '|', quotes: true}} {
		s.newline = newline
		if best != nil && bytes.IndexByte(head, s.delimiter) < 0 {
			continue
		}
		if g := readGrid(s, head, whole); best == nil || g.score() > best.score() {
			best = g
		}
	}
	return best
}

func (g *grid) body() [][]cell { return g.rows[g.header+1:] }

func (g *grid) share() float64 { return float64(g.fitting+1) / float64(len(g.body())+1) }

func (g *grid) score() float64 {
	switch {
	case g.width < 2:
		return 0
	case g.named:
		return 1 + g.share()
	}
	return g.share() + float64(min(g.width, 100))/1e4
}

func readGrid(s csvSyntax, head []byte, whole bool) *grid {
	g := &grid{syntax: s, header: -1}
	widths, parted, spaced := map[int]int{}, 0, 0
	for at := 0; at < len(head) && len(g.rows) < gridRows; {
		n := s.Cut(head[at:], whole)
		if n == 0 {
			break
		}
		var cells []cell
		s.cells(head[at:at+n], func(c cell) {
			if len(cells) > 0 && len(c.text) > 0 {
				parted++
				if !c.quoted && goesOnAsProse(c.text) {
					spaced++
				}
			}
			cells = append(cells, cell{bytes.TrimSpace(c.text), c.quoted})
		})
		at += n
		if filled(cells) > 0 {
			g.rows, g.ends = append(g.rows, cells), append(g.ends, at)
			widths[len(cells)]++
			if widths[len(cells)] >= widths[g.width] {
				g.width = len(cells)
			}
		}
	}
	g.isProse = s.delimiter != '\t' && s.delimiter != '|' && 2*spaced > parted
	g.findHeader()
	for _, cells := range g.body() {
		if len(cells) == g.width || g.named && len(cells) > 1 && filled(cells[min(len(cells), g.width):]) == 0 {
			g.fitting++
		}
	}
	return g
}

// goesOnAsProse reports whether what follows a comma is a space, or the rest of a number such as 1,000 or a log's 09:30:00,250.
func goesOnAsProse(text []byte) bool {
	return text[0] == ' ' || len(text) > 3 && text[3] == ' ' && isDigits(view(text[:3]))
}

func filled(cells []cell) (n int) {
	for _, c := range cells {
		n += min(len(c.text), 1)
	}
	return n
}

func (g *grid) findHeader() {
	top := g.rows[:min(len(g.rows), titleRows)]
	g.header = slices.IndexFunc(top, func(cells []cell) bool {
		return filled(cells) > 1 && areNames(cells) && slices.ContainsFunc(cells, func(c cell) bool { return bytes.Count(c.text, []byte(" ")) < 2 && isTextName(string(c.text)) })
	})
	first := slices.IndexFunc(top, func(cells []cell) bool { return len(cells) == g.width && 2*filled(cells) > g.width })
	if g.header >= 0 && first >= 0 && first < g.header && g.recurs(g.header) {
		g.header = -1 // a row that holds the word "comment"
	}
	g.named = g.header >= 0
	if g.named && g.width != len(top[g.header])+1 { // R leaves the rows' names unnamed
		g.width = len(top[g.header])
	} else if !g.named && first >= 0 && areNames(top[first]) && !g.recurs(first) {
		g.header = first
	}
}

func areNames(cells []cell) bool {
	return !slices.ContainsFunc(cells, func(c cell) bool {
		return len(c.text) > 64 || bytes.Count(c.text, []byte(" ")) > 3 || len(c.text) > 0 && (c.text[0]-'0' <= 9 || bytes.IndexByte([]byte(".!?"), c.text[len(c.text)-1]) >= 0)
	})
}

// recurs reports whether a row shares a value with a different one, as a header would not.
func (g *grid) recurs(at int) bool {
	return slices.ContainsFunc(g.rows, func(cells []cell) bool {
		same := 0
		for i, c := range cells[:min(len(cells), len(g.rows[at]))] {
			if len(c.text) > 0 && bytes.Equal(c.text, g.rows[at][i].text) {
				same++
			}
		}
		return 0 < same && same < filled(g.rows[at])
	})
}

// isTable asks for more than rows of one width, which verse may have.
func (g *grid) isTable() bool {
	body := g.body()
	switch {
	case g.width < 2:
		return false
	case g.named && g.header == 0 && isTight(g.rows[0]):
		return g.width > 2 || g.share() > 0.5
	case g.named:
		return (len(body) > 1 || g.header == 0 && !g.isProse) && g.share() >= 0.8
	case len(body) < 2:
		return g.header == 0 && !slices.ContainsFunc(g.rows[0], func(c cell) bool { return !c.quoted })
	}
	return g.share() >= 0.9 && len(g.rows) > 2 && g.hasData()
}

// isTight reports whether a row is of single words.
func isTight(cells []cell) bool {
	return !slices.ContainsFunc(cells, func(c cell) bool { return !c.quoted && bytes.IndexByte(c.text, ' ') >= 0 })
}

// hasData looks for two filled columns, one of them of numbers, labels or quoted cells.
func (g *grid) hasData() bool {
	full, data := 0, 0
	for i := range g.width {
		var present, plain int
		for _, cells := range g.body() {
			if i >= len(cells) || len(cells[i].text) == 0 {
				continue
			}
			present++
			if c := cells[i]; c.quoted || !bytes.ContainsFunc(c.text, func(r rune) bool { return r == ' ' || r == '"' || r > '~' }) || anyTime.parse(view(c.text)) != source.NoTime {
				plain++
			}
		}
		if 2*present > len(g.body()) {
			full++
			if 10*plain >= 9*present {
				data++
			}
		}
	}
	return full > 1 && data > 0 && !g.isProse
}

// names numbers the columns that have no name, or a name already taken.
func (g *grid) names() []string {
	names := make([]string, max(g.width, 1))
	if g.header >= 0 {
		for i, c := range g.rows[g.header] {
			names[i+g.width-len(g.rows[g.header])] = string(c.text)
		}
	}
	for i, name := range names {
		if name == "" || slices.Contains(names[:i], name) {
			names[i] = strconv.Itoa(i + 1)
		}
	}
	return names
}

func decodeCSV(doc *source.Document) (source.Decoded, error) {
	return fromHead(doc, func(head []byte, whole bool) (source.Decoded, bool, error) {
		g, skip := bestGrid(head, whole), 0
		s := g.syntax
		s.names = g.names()
		if g.header >= 0 {
			skip = g.ends[g.header]
		}
		rows := rowsOf(&s, head[skip:], whole)
		const enough = 10
		f, err := inferTable("a table", orHeader(rows, s.names), doc.Posts, sheet, "add --input-format text to read it all as prose")
		if err != nil {
			return source.Decoded{}, false, err
		}
		decoded, err := f.decoded(&s, doc)
		decoded.Skip, decoded.Appendable = skip, true
		return decoded, len(rows) >= enough, err
	})
}
