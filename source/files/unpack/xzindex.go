package unpack

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// An xzIndex lists blocks. The format allows only one way to write what surrounds
// them (The .xz File Format, sections 2.1 and 4), so comparing bytes verifies it.
type xzIndex struct {
	check   byte
	blocks  uint64
	records []byte
}

func (x *xzIndex) checkSize() int64 {
	if x.check == 0 {
		return 0
	}
	return 4 << ((x.check - 1) / 3)
}

func (x *xzIndex) add(size, contentSize int64) {
	x.blocks++
	x.records = binary.AppendUvarint(binary.AppendUvarint(x.records, uint64(size)), uint64(contentSize))
}

func (x *xzIndex) header() []byte {
	flags := []byte{0, x.check}
	return slices.Concat([]byte(xzMagic), flags, crcOf(flags))
}

// trailer returns the index and the stream's footer.
func (x *xzIndex) trailer() []byte {
	index := append(binary.AppendUvarint([]byte{0}, x.blocks), x.records...)
	index = append(index, make([]byte, -len(index)&3)...)
	footer := append(binary.LittleEndian.AppendUint32(nil, uint32(len(index)/4)), 0, x.check)
	return slices.Concat(index, crcOf(index), crcOf(footer), footer, []byte("YZ"))
}

func crcOf(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(data))
}
