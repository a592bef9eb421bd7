package rows

import (
	"encoding/hex"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	parquetformat "github.com/parquet-go/parquet-go/format"

	"wordburst/source"
)

// A scanner reads some columns of a Parquet file side by side, a page of each at a time.
type scanner struct {
	syntax  *packed
	columns []*columnScanner
	groups  []parquet.RowGroup
	left    int64 // rows in the current group
}

// newScanner names a column by its path, without the levels that make a list.
func newScanner(file *parquet.File, wanted func(name string) bool) *scanner {
	s := &scanner{syntax: new(packed), groups: file.RowGroups()}
	for _, path := range file.Schema().Columns() {
		leaf, _ := file.Schema().Lookup(path...)
		if i := slices.Index(path, "list"); i > 0 && i+1 < len(path) {
			path = slices.Concat(path[:i], path[i+2:])
		}
		if name := strings.Join(path, "."); wanted(name) {
			s.syntax.names = append(s.syntax.names, name)
			s.columns = append(s.columns, &columnScanner{index: leaf.ColumnIndex, isList: leaf.MaxRepetitionLevel > 0, appendValue: formatterOf(leaf.Node.Type())})
		}
	}
	return s
}

func (s *scanner) appendRow(dst []byte) ([]byte, error) {
	for s.left <= 0 {
		s.close()
		if len(s.groups) == 0 {
			return dst, io.EOF
		}
		for _, c := range s.columns {
			c.pages = s.groups[0].ColumnChunks()[c.index].Pages()
		}
		s.left, s.groups = s.groups[0].NumRows(), s.groups[1:]
	}
	s.left--
	start := len(dst)
	dst = append(dst, 0, 0, 0, 0)
	for _, c := range s.columns {
		cell := len(dst)
		grown, err := c.appendCell(append(dst, 0, 0, 0, 0, literalMark), start+source.MaxPost)
		if err != nil {
			return dst[:start], damagedParquet{err}
		}
		dst = grown
		seal(dst, cell)
	}
	if len(dst)-start > source.MaxPost {
		dst = dst[:start+lengthSize]
	}
	seal(dst, start)
	return dst, nil
}

func (s *scanner) close() {
	for _, c := range s.columns {
		if c.pages != nil {
			parquet.Release(c.page)
			c.pages.Close()
		}
		c.pages, c.page, c.reader, c.values = nil, nil, nil, nil
	}
}

type columnScanner struct {
	index       int
	isList      bool
	appendValue func([]byte, parquet.Value) []byte

	pages  parquet.Pages
	page   parquet.Page
	reader parquet.ValueReader
	values []parquet.Value // valid until the next page is read
	buffer [128]parquet.Value
}

// appendCell appends one row's value, or its list with an item to a line. It adds none once dst is past a limit.
func (c *columnScanner) appendCell(dst []byte, limit int) ([]byte, error) {
	for first := true; first || c.isList; first = false {
		err := c.fill()
		switch {
		case errors.Is(err, io.EOF) && !first, err == nil && !first && c.values[0].RepetitionLevel() == 0:
			return dst, nil
		case err != nil:
			return dst, err
		case c.values[0].IsNull() || len(dst) > limit:
		case first:
			dst = c.appendValue(dst, c.values[0])
		default:
			dst = c.appendValue(append(dst, '\n'), c.values[0])
		}
		c.values = c.values[1:]
	}
	return dst, nil
}

func (c *columnScanner) fill() (err error) {
	for len(c.values) == 0 {
		if c.reader == nil {
			parquet.Release(c.page)
			c.page, err = c.pages.ReadPage()
			if err != nil {
				c.page = nil
				return err
			}
			c.reader = c.page.Values()
		}
		n, err := c.reader.ReadValues(c.buffer[:])
		c.values = c.buffer[:n]
		if errors.Is(err, io.EOF) || err == nil && n == 0 {
			c.reader = nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// formatterOf writes times as dates, since their numbers alone do not say which unit they have.
func formatterOf(t parquet.Type) func([]byte, parquet.Value) []byte {
	var timeOf func(parquet.Value) time.Time
	if logical := t.LogicalType(); logical != nil {
		switch kind := logical.Value.(type) {
		case *parquetformat.DateType:
			timeOf = func(v parquet.Value) time.Time { return time.Unix(int64(v.Int32())*24*60*60, 0) }
		case *parquetformat.TimestampType:
			inSecond := int64(time.Second / kind.Unit.Value.Duration())
			timeOf = func(v parquet.Value) time.Time {
				return time.Unix(v.Int64()/inSecond, v.Int64()%inSecond*(1e9/inSecond))
			}
		}
	}
	if t.Kind() == parquet.Int96 { // Spark's nanoseconds and Julian day
		timeOf = func(v parquet.Value) time.Time {
			const dayOf1970 = 2_440_588
			parts := v.Int96()
			return time.Unix((int64(parts[2])-dayOf1970)*24*60*60, int64(parts[1])<<32|int64(parts[0]))
		}
	}
	if timeOf == nil {
		return appendScalar
	}
	return func(dst []byte, v parquet.Value) []byte { return timeOf(v).UTC().AppendFormat(dst, time.RFC3339Nano) }
}

func appendScalar(dst []byte, v parquet.Value) []byte {
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(dst, v.Boolean())
	case parquet.Int32:
		return strconv.AppendInt(dst, int64(v.Int32()), 10)
	case parquet.Int64:
		return strconv.AppendInt(dst, v.Int64(), 10)
	case parquet.FixedLenByteArray: // such as a UUID
		return hex.AppendEncode(dst, v.ByteArray())
	case parquet.Float:
		return appendFloat(dst, float64(v.Float()), 32)
	case parquet.Double:
		return appendFloat(dst, v.Double(), 64)
	}
	return append(dst, v.ByteArray()...)
}

func appendFloat(dst []byte, number float64, bits int) []byte {
	if math.IsNaN(number) { // pandas's missing value
		return dst
	}
	return strconv.AppendFloat(dst, number, 'f', -1, bits)
}
