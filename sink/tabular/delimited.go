// Package tabular writes tables as text: for programs, spreadsheets and people.
package tabular

import (
	"bufio"
	"io"
	"strings"

	"wordburst/pipeline/table"
	"wordburst/sink"
)

// TSV writes tab-separated values. Text is as it was, in quotes only if it holds
// a quote, a tab or a line break.
func TSV(w io.Writer, result sink.Result) error {
	return writeDelimited(w, result.Table, '\t', func(text string) string { return text })
}

// CSV writes comma-separated values for spreadsheets. Text that one would run as
// a formula gets a leading apostrophe.
func CSV(w io.Writer, result sink.Result) error {
	return writeDelimited(w, result.Table, ',', func(text string) string {
		if text != "" && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
			return "'" + text
		}
		return text
	})
}

func writeDelimited(w io.Writer, t table.Table, delimiter byte, guard func(string) string) error {
	special := string(delimiter) + "\"\r\n"
	appendText := func(line []byte, text string) []byte {
		text = guard(text)
		if strings.ContainsAny(text, special) {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		return append(line, text...)
	}
	const header = -1
	return writeLines(w, header, t.Len(), func(line []byte, row int) []byte {
		for i := range t {
			if i > 0 {
				line = append(line, delimiter)
			}
			switch column := &t[i]; {
			case row == header:
				line = appendText(line, column.Name)
			case column.Kind == table.Text:
				line = appendText(line, column.Texts[row])
			default:
				line = column.Append(line, row)
			}
		}
		return line
	})
}

func writeLines(w io.Writer, from, to int, appendLine func(line []byte, row int) []byte) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	for row := from; row < to; row++ {
		if _, err := buffered.Write(append(appendLine(buffered.AvailableBuffer(), row), '\n')); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
