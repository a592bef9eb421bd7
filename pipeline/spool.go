package pipeline

import (
	"slices"
	"unsafe"

	"wordburst/internal/spill"
)

// A spool holds word ids for the second pass. It never leaves the process, so it
// keeps them in the machine's own byte order.
type spool struct{ *spill.Buffer }

const idBytes = 4

func newSpool(options Options) spool { return spool{spill.New(options.Memory / 4)} }

// add returns the place of the first id.
func (s spool) add(ids []uint32) (start int64, err error) {
	start = s.Len() / idBytes
	_, err = s.Write(asBytes(ids))
	return start, err
}

// read overwrites ids with n of them from start.
func (s spool) read(ids []uint32, start int64, n int) ([]uint32, error) {
	ids = slices.Grow(ids[:0], n)[:n]
	_, err := s.ReadAt(asBytes(ids), start*idBytes)
	return ids, err
}

func asBytes(ids []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(ids))), len(ids)*idBytes)
}
