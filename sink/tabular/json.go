package tabular

import (
	"io"

	"github.com/tidwall/gjson"

	"wordburst/pipeline/table"
	"wordburst/sink"
)

// JSONLines writes a JSON object for each row.
func JSONLines(w io.Writer, result sink.Result) error {
	return writeLines(w, 0, result.Table.Len(), func(line []byte, row int) []byte {
		return AppendJSON(line, result.Table, row)
	})
}

// AppendJSON appends a row as a JSON object, with null for an empty cell.
func AppendJSON(dst []byte, t table.Table, row int) []byte {
	dst = append(dst, '{')
	for i := range t {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(gjson.AppendJSONString(dst, t[i].Name), ':')
		switch column := &t[i]; {
		case column.Empty(row):
			dst = append(dst, "null"...)
		case column.Kind == table.Text:
			dst = gjson.AppendJSONString(dst, column.Texts[row])
		default:
			dst = column.Append(dst, row)
		}
	}
	return append(dst, '}')
}
