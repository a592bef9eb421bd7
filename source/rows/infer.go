package rows

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"wordburst/source"
)

// A finding is what the first rows of a file say about all of them.
type finding struct {
	layout
	mapping *source.Mapping // of the export, if it is one
	known   bool            // the rows are of some schema or export
	guessed bool            // neither they nor the user said where the text is
	text    *column         // unless they are known
	// ambiguous is a date whose day and month cannot be told apart.
	ambiguous string
}

// The kinds of file, which differ in what may be assumed.
type table int

const (
	typed table = iota
	sheet       // a spreadsheet may have written it
)

// infer finds the text and the other fields of some rows. It fails if no column is evidently the text.
func infer(rows []*row, options source.Options, kind table) (f finding, found bool) {
	p := newParser(nil, layout{}, options)
	for _, r := range rows {
		p.row = *r
		if dialect, mapping := p.recognise(); dialect != plain {
			f.mapping, f.known = mapping, true
			break
		}
	}
	if !f.known && !f.findFields(rows, options) {
		return f, false
	}
	var times []string
	for _, r := range rows {
		p.row = *r
		p.recognise()
		p.record.remap(r, f.paths)
		p.record.remap(r, options.Fields)
		times = append(times, strings.TrimSpace(string(p.record.time.appendTo(nil))))
	}
	if options.Dates == "" {
		f.clock, f.ambiguous = clockOf(times, kind == sheet)
	}
	return f, true
}

func (f *finding) findFields(rows []*row, options source.Options) bool {
	columns := columnsOf(rows)
	path := cmp.Or(options.Fields["text"], "text")
	f.text = columnAt(rows, path)
	isSchema := len(f.text.values) > 0 && rows[0].object != "" // JSON of our own, whose other keys mean nothing
	f.paths = map[string]string{}
	if len(f.text.values) == 0 {
		f.text, f.guessed = evidentText(columns), true
		if f.text == nil || path != "text" {
			return false
		}
		f.paths["text"] = f.text.path
	}
	if f.text.isHTML() {
		f.markup = source.HTML
	}
	for field, names := range usualNames {
		if c := firstNamed(columns, field, names); c != nil && c.path != field && c.path != f.text.path && !isSchema {
			f.paths[field] = c.path
		}
	}
	if !isSchema && isShared(rows, cmp.Or(f.paths["id"], "id"), f.text.path) {
		f.paths["id"] = ""
	}
	return true
}

// isShared reports whether ids stand on different texts more often than edits explain, as a document's does on its sentences.
func isShared(rows []*row, idPath, textPath string) bool {
	ids, posts := map[value]bool{}, map[[2]value]bool{}
	for _, r := range rows {
		if id := r.at(idPath); !id.isBlank() {
			ids[id], posts[[2]value{id, r.at(textPath)}] = true, true
		}
	}
	return 4*len(posts) > 5*len(ids)
}

// decoded returns the result for a file of these rows, unless its dates cannot be read.
func (f *finding) decoded(s syntax, doc *source.Document) (source.Decoded, error) {
	if f.ambiguous != "" {
		return source.Decoded{}, fmt.Errorf("its dates, such as %.40q, do not show which comes first, the day or the month: add --dates day-first or --dates month-first", f.ambiguous)
	}
	return source.Decoded{Reader: doc, Format: newFormat(s, f.layout), Verbatim: true, Guessed: f.guessed}, nil
}

// refuseRows lists the columns, and proposes the likeliest.
func refuseRows(what string, rows []*row, options source.Options, otherwise string) error {
	columns := columnsOf(rows)
	fault := "no evident column of text"
	if path := options.Fields["text"]; path != "" {
		fault = fmt.Sprintf("no column %q", path)
	}
	if len(columns) == 0 {
		return source.Refusal(fmt.Sprintf("%s with no rows of posts: %s", what, otherwise))
	}
	likeliest := slices.MaxFunc(columns, func(a, b *column) int { return cmp.Or(a.weight()-b.weight(), a.bytes-b.bytes) })
	message := fmt.Sprintf("%s with %s: it has %s; name the text, as in --field text=%s", what, fault, listColumns(columns), shellWord(likeliest.path))
	if otherwise != "" {
		message += ", or " + otherwise
	}
	return source.Refusal(message)
}

func listColumns(columns []*column) string {
	const most = 30
	var names []string
	for _, c := range columns[:min(len(columns), most)] {
		names = append(names, shellWord(c.path))
	}
	if len(columns) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

// shellWord writes a name from a file so that it is safe to print, and to paste into a shell.
func shellWord(name string) string {
	const longest = 80
	if name != "" && len(name) <= longest && !strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) && !strings.ContainsRune("_.-", r) }) {
		return name
	}
	printable := fmt.Sprintf("%.*q", longest, name)
	return "'" + strings.ReplaceAll(printable[1:len(printable)-1], "'", `'\''`) + "'"
}

// inferTable is for rows that all have the same columns, so that any other name is a mistake.
func inferTable(what string, rows []*row, options source.Options, kind table, otherwise string) (finding, error) {
	f, found := infer(rows, options, kind)
	if !found {
		return f, refuseRows(what, rows, options, otherwise)
	}
	columns := columnsOf(rows)
	for _, path := range slices.Sorted(maps.Values(options.Fields)) {
		if !slices.ContainsFunc(columns, func(c *column) bool { return c.path == path }) {
			return f, source.Refusal(fmt.Sprintf("%s with no column %q: it has %s", what, path, listColumns(columns)))
		}
	}
	return f, nil
}

// orHeader gives a table with no rows an empty one, so that its columns can be listed.
func orHeader(rows []*row, names []string) []*row {
	if len(rows) > 0 {
		return rows
	}
	return []*row{{keys: names, values: slices.Repeat([]value{null}, len(names))}}
}
