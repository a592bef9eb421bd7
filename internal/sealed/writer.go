// Package sealed is the envelope of everything that wordburst stores: a zstd
// stream of a magic line, a version, the content and a checksum.
package sealed

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/zstd"
)

// A Kind is one sort of stored file.
type Kind struct {
	Magic   string // its first bytes after decompression
	Version uint64 // the version written, and the newest that is read
}

// A Writer writes content. [Kind.Write] reports its first error.
type Writer struct {
	out *bufio.Writer
	err error
}

// Write seals what fill writes.
func (k Kind) Write(to io.Writer, fill func(*Writer)) error {
	compressor, err := zstd.NewWriter(to, zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		return err
	}
	checksum := crc32.NewIEEE()
	w := &Writer{out: bufio.NewWriterSize(io.MultiWriter(compressor, checksum), 64<<10)}
	w.Raw([]byte(k.Magic))
	w.Uint(k.Version)
	fill(w)
	w.err = errors.Join(w.err, w.out.Flush())
	if w.err == nil {
		w.err = binary.Write(compressor, binary.LittleEndian, checksum.Sum32())
	}
	if err := compressor.Close(); w.err == nil {
		return err
	}
	return w.err
}

// Fail makes the writing fail, unless err is nil.
func (w *Writer) Fail(err error) { w.err = errors.Join(w.err, err) }

// Raw writes bytes whose number the reader will know.
func (w *Writer) Raw(data []byte) { _, _ = w.out.Write(data) } // Flush reports the error

// Uint writes an unsigned LEB128 integer.
func (w *Writer) Uint(n uint64) { w.Raw(binary.AppendUvarint(w.out.AvailableBuffer(), n)) }

// Int writes a signed integer, zigzagged.
func (w *Writer) Int(n int64) { w.Raw(binary.AppendVarint(w.out.AvailableBuffer(), n)) }

// Text writes a length, then the bytes.
func (w *Writer) Text(text string) {
	w.Uint(uint64(len(text)))
	_, _ = w.out.WriteString(text)
}

// JSON writes a value as text.
func (w *Writer) JSON(value any) {
	text, err := json.Marshal(value)
	w.Fail(err)
	w.Text(string(text))
}
