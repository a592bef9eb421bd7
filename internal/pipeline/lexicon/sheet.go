package lexicon

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A row holds the trimmed cells of a line, less the empty ones at its end.
type row struct {
	line  int
	cells []string
}

// cell is empty for a column that the row, or the sheet, lacks.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// readSheet returns the rows of a CSV or TSV file that are not blank.
func readSheet(r io.Reader) ([]row, error) {
	data, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if err != nil {
		return nil, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(string(data))
	if err := checkDecoded(text); err != nil {
		return nil, err
	}
	rows, err := splitRows(text)
	dropMargin(rows)
	return rows, err
}

// dropMargin removes the empty columns to the left of a table.
func dropMargin(rows []row) {
	for len(rows) > 0 && !slices.ContainsFunc(rows, func(r row) bool { return r.cells[0] != "" }) {
		for i := range rows {
			rows[i].cells = rows[i].cells[1:]
		}
	}
}

func checkDecoded(text string) error {
	for i, line := range strings.Split(text, "\n") {
		if strings.ContainsAny(line, "\ufffd\x00") {
			return fmt.Errorf("line %d: %.40q is not UTF-8 text; save the file as \"CSV UTF-8\"", i+1, line)
		}
	}
	return nil
}

func splitRows(text string) ([]row, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator(text)
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = reader.Comma != '\t' // it would swallow empty cells
	var rows []row
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, fmt.Errorf("%w; put quotes around whole cells only, and double any inside", err)
		}
		cells = trimCells(cells)
		if len(cells) > 0 {
			line, _ := reader.FieldPos(0)
			rows = append(rows, row{line, cells})
		}
	}
}

// separator picks the one on most lines. The comma loses ties, as in "cat;2,0".
func separator(text string) rune {
	best, most := ',', 0
	for _, candidate := range "\t;," {
		lines := 0
		for line := range strings.Lines(text) {
			if strings.ContainsRune(strings.TrimSpace(line), candidate) {
				lines++
			}
		}
		if lines > most {
			best, most = candidate, lines
		}
	}
	return best
}

func trimCells(cells []string) []string {
	filled := 0
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
		if cells[i] != "" {
			filled = i + 1
		}
	}
	return cells[:filled]
}
