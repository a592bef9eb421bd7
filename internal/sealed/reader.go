package sealed

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Errors of reading.
var (
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("written by a newer wordburst")
)

const (
	maxWindow = 64 << 20
	maxJSON   = 64 << 20
	// crcResidue is the CRC-32 of any data followed by its own CRC-32.
	crcResidue = 0x2144DF1C
)

// A Reader reads content. After an error its methods return zeros, so a loop
// over a stored count must test [Reader.OK], and append rather than allocate by it.
type Reader struct {
	Version uint64

	in  *bufio.Reader
	err error
}

// Read opens what [Kind.Write] sealed. What use has read can be trusted only if
// Read returns nil.
func (k Kind) Read(from io.Reader, use func(*Reader)) error {
	decompressor, err := zstd.NewReader(from, zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer decompressor.Close()
	return k.ReadDecompressed(decompressor, use)
}

// ReadDecompressed is [Kind.Read] for a stream whose compression is already removed.
func (k Kind) ReadDecompressed(from io.Reader, use func(*Reader)) error {
	checksum := crc32.NewIEEE()
	r := &Reader{in: bufio.NewReaderSize(io.TeeReader(from, checksum), 64<<10)}
	magic := make([]byte, len(k.Magic))
	r.Raw(magic)
	r.Require(string(magic) == k.Magic, "it does not start as it should")
	if r.Version = r.Uint(); r.Version > k.Version {
		return fmt.Errorf("%w (format %d; this one reads up to %d): upgrade to read it", ErrNewer, r.Version, k.Version)
	}
	if r.OK() {
		use(r)
	}
	r.Raw(make([]byte, crc32.Size))
	if _, err := r.in.ReadByte(); !errors.Is(err, io.EOF) {
		r.fail(err)
		r.Require(false, "there is more after its end")
	}
	r.Require(checksum.Sum32() == crcResidue, "its checksum is wrong")
	return r.err
}

// OK reports whether all has gone well so far.
func (r *Reader) OK() bool { return r.err == nil }

// Require declares the content damaged unless a condition holds.
func (r *Reader) Require(condition bool, otherwise string) {
	if !condition && r.err == nil {
		r.fail(errors.New(otherwise))
	}
}

func (r *Reader) fail(err error) {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil && r.err == nil {
		r.err, r.in = fmt.Errorf("%w: %w", ErrDamaged, err), bufio.NewReader(strings.NewReader(""))
	}
}

// Raw fills data.
func (r *Reader) Raw(data []byte) {
	_, err := io.ReadFull(r.in, data)
	r.fail(err)
}

// Uint reads what [Writer.Uint] wrote.
func (r *Reader) Uint() uint64 {
	n, err := binary.ReadUvarint(r.in)
	if err != nil {
		r.fail(err)
		return 0
	}
	return n
}

// Int reads what [Writer.Int] wrote.
func (r *Reader) Int() int64 {
	n := r.Uint()
	return int64(n>>1) ^ -int64(n&1)
}

// Text reads what [Writer.Text] wrote, if it is no longer than limit.
func (r *Reader) Text(limit int) string {
	length := r.Uint()
	if r.Require(length <= uint64(limit), "a length is out of range"); !r.OK() {
		return ""
	}
	var text strings.Builder
	for text.Len() < int(length) && r.OK() { // a false length costs no more than the data that is there
		part, err := r.in.Peek(min(int(length)-text.Len(), r.in.Size()))
		text.Write(part)
		_, _ = r.in.Discard(len(part))
		r.fail(err)
	}
	return text.String()
}

// JSON reads what [Writer.JSON] wrote.
func (r *Reader) JSON(value any) { r.fail(json.Unmarshal([]byte(r.Text(maxJSON)), value)) }
