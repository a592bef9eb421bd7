// Package parquet writes tables as Parquet files.
package parquet

import (
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"

	"wordburst/pipeline/table"
	"wordburst/sink"
)

const rowsPerGroup = 1 << 20

var types = map[table.Kind]parquet.Node{
	table.Text: parquet.String(), table.Int: parquet.Int(64), table.Float: parquet.Leaf(parquet.DoubleType),
}

// Encode is a [sink.Encoder]. Its columns are typed, and an empty cell is null.
func Encode(w io.Writer, result sink.Result) error {
	t := result.Table
	writer := parquet.NewWriter(w, schemaOf(t), parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(rowsPerGroup))
	row := make(parquet.Row, len(t))
	for r := range t.Len() {
		for i := range t {
			row[i] = parquet.NullValue().Level(0, 0, i)
			if value := valueOf(&t[i], r); !value.IsNull() {
				row[i] = value.Level(0, 1, i)
			}
		}
		if _, err := writer.WriteRows([]parquet.Row{row}); err != nil {
			return err
		}
	}
	return writer.Close()
}

// valueOf rounds as the text formats do, so that all of them hold the same values.
func valueOf(c *table.Column, row int) parquet.Value {
	switch {
	case c.Empty(row), c.Kind == table.Text && c.Texts[row] == "":
		return parquet.NullValue()
	case c.Kind == table.Text:
		return parquet.ByteArrayValue([]byte(c.Texts[row]))
	case c.Kind == table.Int:
		return parquet.Int64Value(c.Ints[row])
	}
	return parquet.DoubleValue(table.Round(c.Floats[row]))
}

func schemaOf(t table.Table) *parquet.Schema {
	group := orderedGroup{parquet.Group{}, t.Names()}
	for _, c := range t {
		group.Group[c.Name] = parquet.Optional(types[c.Kind])
	}
	return parquet.NewSchema("wordburst", group)
}

// An orderedGroup keeps the table's order of columns, which a plain group would sort.
type orderedGroup struct {
	parquet.Group
	names []string
}

func (g orderedGroup) Fields() []parquet.Field {
	return slices.SortedFunc(slices.Values(g.Group.Fields()), func(a, b parquet.Field) int {
		return slices.Index(g.names, a.Name()) - slices.Index(g.names, b.Name())
	})
}
