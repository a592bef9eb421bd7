package rows

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/parquet-go/parquet-go"

	"wordburst/internal/source/pieces"
	"wordburst/source"
)

// Parquet reads only the columns that it needs, once it has seen the first rows of all.
var Parquet = &source.Decoder{Name: "parquet", Title: "Parquet", Sniff: sniffParquet, Decode: decodeParquet, Seeks: true}

func sniffParquet(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PAR1")) && len(head) > 4 && head[4] < ' ' && !bytes.ContainsAny(head[4:5], "\t\r\n")
}

func decodeParquet(doc *source.Document) (decoded source.Decoded, err error) {
	data, err := doc.Whole()
	if err != nil {
		return decoded, err
	}
	defer explainParquet(&err, data.Size())
	file, err := parquet.OpenFile(data, data.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(64<<10))
	if err != nil {
		return decoded, damagedParquet{err}
	}
	all := newScanner(file, func(string) bool { return true })
	const sampleRows = 500
	var sample []byte
	for n := 0; n < sampleRows && len(sample) < lastSample && err == nil; n++ {
		sample, err = all.appendRow(sample)
	}
	all.close()
	if err != nil && !errors.Is(err, io.EOF) {
		return decoded, err
	}
	rows := rowsOf(all.syntax, sample, true)
	f, err := inferTable("Parquet", orHeader(rows, all.syntax.names), doc.Posts, typed, "")
	if err != nil {
		return decoded, err
	}
	paths := slices.AppendSeq(pathsOf(doc.Posts, f.mapping), maps.Values(f.paths))
	needed := newScanner(file, func(name string) bool { return slices.Contains(paths, name) || new(record).slot(name) != nil })
	decoded, err = f.decoded(needed.syntax, doc)
	decoded.Verbatim = false
	decoded.Reader = pieces.Reader(func(dst []byte) (grown []byte, err error) {
		defer explainParquet(&err, data.Size())
		return needed.appendRow(dst)
	})
	return decoded, err
}

// A damagedParquet wraps what the library says of a file.
type damagedParquet struct{ error }

// explainParquet is deferred, since the library may also panic at damage.
func explainParquet(err *error, size int64) {
	if cause := recover(); cause != nil {
		*err = damagedParquet{fmt.Errorf("%v", cause)}
	}
	if damage, ok := errors.AsType[damagedParquet](*err); ok {
		*err = fmt.Errorf("the Parquet data is truncated or damaged within its %d bytes (%.200s): fetch or copy the file again", size, damage.Error())
	}
}

// packed is the syntax that carries a table's rows to the workers. A row is its length and then its
// cells, each a length and a literal. A row of no cells stands for one that is too large.
type packed struct{ names []string }

const lengthSize = 4

// seal writes the length of all that follows the room for it at start.
func seal(data []byte, start int) {
	binary.LittleEndian.PutUint32(data[start:], uint32(len(data)-start-lengthSize))
}

func (*packed) Cut(data []byte, atEOF bool) int {
	if len(data) >= lengthSize {
		if size := lengthSize + int(binary.LittleEndian.Uint32(data)); size <= len(data) {
			return size
		}
	}
	if atEOF {
		return len(data)
	}
	return 0
}

func (p *packed) split(record []byte, into *row) (bool, source.Reason) {
	if len(record) <= lengthSize {
		return true, source.TooLarge
	}
	rest := record[lengthSize:]
	for _, name := range p.names {
		size := p.Cut(rest, false)
		if size == 0 {
			return true, source.Malformed
		}
		into.add(name, value(view(rest[lengthSize:size])))
		rest = rest[size:]
	}
	return true, ""
}
