package explain

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"wordburst/pipeline/table"
	"wordburst/pipeline/track"
	"wordburst/source"
)

// StretchTable returns a row for the whole text, as stretch 0, and one for each stretch, with its middle line.
func StretchTable(word string, rows []Stretch, hasPosts bool) table.Table {
	numbers, lines := table.Column{Name: "stretch", Kind: table.Int}, make([]track.Line, len(rows))
	for i, s := range rows {
		numbers.Ints, lines[i] = append(numbers.Ints, int64(i)), s.Lines[len(s.Lines)/2]
	}
	t := table.Table{
		numbers,
		table.Ints("from", rows, func(s *Stretch) int64 { return int64(s.Positions[0]) }),
		table.Ints("to", rows, func(s *Stretch) int64 { return int64(s.Positions[len(s.Positions)-1]) }),
		table.Ints("uses", rows, func(s *Stretch) int64 { return int64(len(s.Positions)) }),
		table.Floats("share", rows, func(s *Stretch) float64 { return s.Share }),
		table.Floats("ratio", rows, func(s *Stretch) float64 { return s.Ratio }),
	}
	if hasPosts {
		t = append(t,
			table.Texts("start", rows, func(s *Stretch) string { return Time(s.First, time.RFC3339) }),
			table.Texts("end", rows, func(s *Stretch) string { return Time(s.Last, time.RFC3339) }),
			table.Ints("posts", rows, func(s *Stretch) int64 { return int64(s.Posts.Count) }),
			table.Ints("threads", rows, func(s *Stretch) int64 { return int64(s.Threads.Count) }),
			table.Ints("authors", rows, func(s *Stretch) int64 { return int64(s.Authors.Count) }),
			table.Texts("top_subjects", rows, func(s *Stretch) string { return strings.Join(s.TopSubjects(), "; ") }),
			table.Texts("top_authors", rows, func(s *Stretch) string { return strings.Join(s.TopAuthors(), "; ") }))
	}
	t = append(t, table.Texts("companions", rows, func(s *Stretch) string { return OneLine(strings.Join(s.Companions, " ")) }))
	return append(t, lineColumns(lines)...).Labelled("word", OneLine(word))
}

// UseTable returns a row for each line.
func UseTable(word string, lines []track.Line, hasPosts bool) table.Table {
	t := append(table.Table{table.Ints("position", lines, func(l *track.Line) int64 { return int64(l.Position) })}, lineColumns(lines)...)
	if hasPosts {
		t = append(t,
			table.Texts("time", lines, func(l *track.Line) string { return Time(l.Time, time.RFC3339) }),
			table.Texts("author", lines, func(l *track.Line) string { return OneLine(l.Author) }),
			table.Texts("subject", lines, func(l *track.Line) string { return OneLine(l.Subject) }))
	}
	return t.Labelled("word", OneLine(word))
}

func lineColumns(lines []track.Line) table.Table {
	return table.Table{
		table.Texts("left", lines, func(l *track.Line) string { return l.Left }),
		table.Texts("use", lines, func(l *track.Line) string { return OneLine(l.Use) }),
		table.Texts("right", lines, func(l *track.Line) string { return l.Right }),
		table.Texts("file", lines, func(l *track.Line) string { return OneLine(l.File) }),
		table.Ints("offset", lines, func(l *track.Line) int64 { return l.Offset }),
		table.Texts("exact", lines, func(l *track.Line) string { return table.YesNo(l.Exact) }),
	}
}

// TopSubjects names the threads with the most uses.
func (s *Stretch) TopSubjects() []string {
	return s.Threads.names(func(l track.Line) string { return cmp.Or(l.Subject, "no subject, at "+Place(l)) })
}

// TopAuthors names the authors with the most uses.
func (s *Stretch) TopAuthors() []string {
	return s.Authors.names(func(l track.Line) string { return l.Author })
}

func (h Holders) names(nameOf func(track.Line) string) (names []string) {
	for _, holder := range h.Top {
		names = append(names, fmt.Sprintf("%s (%d)", OneLine(nameOf(holder.Line)), holder.Uses))
	}
	return names
}

// Place returns a line's file and offset.
func Place(l track.Line) string { return l.File + ":" + strconv.FormatInt(l.Offset, 10) }

// Time spells a time in UTC, and is empty for none.
func Time(millis int64, layout string) string {
	if millis == source.NoTime {
		return ""
	}
	return time.UnixMilli(millis).UTC().Format(layout)
}

// OneLine puts a space for each run of control codes, since a table too may be sent to a terminal.
func OneLine(text string) string {
	parts := strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) })
	return strings.Join(parts, " ")
}
