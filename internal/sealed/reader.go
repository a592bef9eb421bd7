package sealed

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// Errors of reading.
var (
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("written by a newer wordburst")
)

const (
	bufferSize = 64 << 10
	maxWindow  = 64 << 20
	maxJSON    = 64 << 20
	// crcResidue is the CRC-32 of any data followed by its own CRC-32.
	crcResidue = 0x2144DF1C
)

// A Reader reads content. After an error its methods return zeros, so a loop
// over a stored count must test [Reader.OK], and append rather than allocate by it.
type Reader struct {
	Version uint64

	in             io.Reader
	buffer, unread []byte
	ended          error // why in gives no more
	err            error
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
	r := &Reader{in: io.TeeReader(from, checksum), buffer: make([]byte, bufferSize)}
	magic := make([]byte, len(k.Magic))
	r.Raw(magic)
	r.Require(string(magic) == k.Magic, "it does not start as it should")
	r.Version = r.Uint()
	if r.Version > k.Version {
		return fmt.Errorf("%w (format %d; this one reads up to %d): upgrade to read it", ErrNewer, r.Version, k.Version)
	}
	if r.OK() {
		use(r)
	}
	r.Raw(make([]byte, crc32.Size))
	r.fill(1)
	r.Require(len(r.unread) == 0, "there is more after its end")
	if !errors.Is(r.ended, io.EOF) {
		r.fail(r.ended)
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
		r.err, r.unread = fmt.Errorf("%w: %w", ErrDamaged, err), nil
	}
}

// fill tries to have n bytes unread, which must fit the buffer.
func (r *Reader) fill(n int) {
	if len(r.unread) >= n || r.err != nil {
		return
	}
	filled := copy(r.buffer, r.unread)
	for filled < n && r.ended == nil {
		var more int
		more, r.ended = r.in.Read(r.buffer[filled:])
		filled += more
	}
	r.unread = r.buffer[:filled]
}

// take lends the next n bytes, which must fit the buffer, or fails.
func (r *Reader) take(n int) (data []byte) {
	r.fill(n)
	if len(r.unread) < n {
		r.fail(r.ended)
		return nil
	}
	data, r.unread = r.unread[:n], r.unread[n:]
	return data
}

// Raw fills data.
func (r *Reader) Raw(data []byte) {
	for part := range slices.Chunk(data, bufferSize) {
		copy(part, r.take(len(part)))
	}
}

// Uint reads what [Writer.Uint] wrote.
func (r *Reader) Uint() uint64 {
	if len(r.unread) < binary.MaxVarintLen64 {
		r.fill(binary.MaxVarintLen64)
	}
	n, size := binary.Uvarint(r.unread)
	if size <= 0 {
		r.fail(cmp.Or(r.ended, errors.New("a number is out of range")))
		return 0
	}
	r.unread = r.unread[size:]
	return n
}

// Int reads what [Writer.Int] wrote.
func (r *Reader) Int() int64 {
	n := r.Uint()
	return int64(n>>1) ^ -int64(n&1)
}

// Text reads what [Writer.Text] wrote, if it is no longer than limit.
func (r *Reader) Text(limit int) string { return string(r.AppendText(nil, limit)) }

// AppendText is [Reader.Text] without an allocation.
func (r *Reader) AppendText(text []byte, limit int) []byte {
	left := r.Uint()
	r.Require(left <= uint64(limit), "a length is out of range")
	for ; left > 0 && r.OK(); left -= min(left, bufferSize) { // a false length costs no more than the data that is there
		text = append(text, r.take(int(min(left, bufferSize)))...)
	}
	return text
}

// JSON reads what [Writer.JSON] wrote.
func (r *Reader) JSON(value any) { r.fail(json.Unmarshal(r.AppendText(nil, maxJSON), value)) }
