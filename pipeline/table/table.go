// Package table is the form in which results pass from computation to sinks.
package table

import (
	"math"
	"strconv"
)

// A Table is named, typed columns of equal length.
type Table []Column

// Len returns the number of rows.
func (t Table) Len() int {
	if len(t) == 0 {
		return 0
	}
	return len(t[0].Texts) + len(t[0].Ints) + len(t[0].Floats)
}

// A Kind is the type of a column's cells.
type Kind int

// The kinds of column.
const (
	Text Kind = iota
	Int
	Float
)

// A Column holds its cells in the slice of its kind. A float that is not finite is an empty cell.
type Column struct {
	Name   string
	Kind   Kind
	Texts  []string
	Ints   []int64
	Floats []float64
}

// Texts makes a column of text from rows.
func Texts[Row any](name string, rows []Row, cell func(*Row) string) Column {
	return Column{Name: name, Kind: Text, Texts: collect(rows, cell)}
}

// Ints makes a column of integers from rows.
func Ints[Row any](name string, rows []Row, cell func(*Row) int64) Column {
	return Column{Name: name, Kind: Int, Ints: collect(rows, cell)}
}

// Floats makes a column of real numbers from rows.
func Floats[Row any](name string, rows []Row, cell func(*Row) float64) Column {
	return Column{Name: name, Kind: Float, Floats: collect(rows, cell)}
}

func collect[Row, Cell any](rows []Row, cell func(*Row) Cell) []Cell {
	cells := make([]Cell, len(rows))
	for i := range rows {
		cells[i] = cell(&rows[i])
	}
	return cells
}

// Empty reports whether a cell has no value.
func (c *Column) Empty(row int) bool {
	return c.Kind == Float && (math.IsNaN(c.Floats[row]) || math.IsInf(c.Floats[row], 0))
}

// Digits is the number of significant digits that files hold.
const Digits = 7

// Round returns x as a file would hold it.
func Round(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', Digits, 64), 64) // every float parses
	return rounded
}

// Append appends a cell as files hold it, without any quoting.
func (c *Column) Append(dst []byte, row int) []byte {
	switch {
	case c.Empty(row):
		return dst
	case c.Kind == Text:
		return append(dst, c.Texts[row]...)
	case c.Kind == Int:
		return strconv.AppendInt(dst, c.Ints[row], 10)
	}
	return strconv.AppendFloat(dst, c.Floats[row], 'g', Digits, 64)
}
