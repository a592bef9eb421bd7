package formats

import "bytes"

// refused lists formats that are known by their first bytes and not read, each with its way on.
var refused = []struct{ start, message string }{
	{"%PDF-", "a PDF file: pipe in its text with pdftotext FILE -"},
	{"%!PS-", "a PostScript file: pipe in its text with ps2ascii FILE"},
	{`{\rtf`, "an RTF document: pipe in its text with pandoc -f rtf -t plain FILE"},

	{"[Script Info]", "subtitles in SubStation Alpha's format: pipe them in with ffmpeg -i FILE -f srt -"},
	{"\xD0\xCF\x11\xE0", "an old Office or Outlook file: save it as plain text, CSV or .eml"},
	{"!BDN", "an Outlook mailbox: make mbox files of it with readpst"},
	{"SQLite format 3\x00", `an SQLite database: pipe in a table with sqlite3 -json FILE 'select * from TABLE'`},
	{"ARROW1\x00", "an Arrow file: save it as Parquet"},
	{"Obj\x01", "an Avro file: save it as Parquet or JSON Lines"},
	{"7z\xBC\xAF", "a 7z archive: unpack it first with 7z x"},
	{"Rar!\x1A", "a RAR archive: unpack it first with unrar x"},
}

// Refusal says what a file is and how to read it, if it is of a format that is not read.
func Refusal(head []byte) string {
	for _, r := range refused {
		if bytes.HasPrefix(head, []byte(r.start)) {
			return r.message
		}
	}
	if isLaTeX(head) {
		return "a LaTeX document: pipe in its text with pandoc -f latex -t plain FILE"
	}
	return ""
}

func isLaTeX(head []byte) bool {
	for line := range bytes.Lines(head) {
		if bytes.HasPrefix(line, []byte(`\documentclass`)) {
			return true
		} else if line[0] > ' ' && line[0] != '%' && line[0] != '\\' {
			break
		}
	}
	return false
}
