package kafka

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
)

// A frame is a record's value with its place and time. Stored, it is frameMagic,
// its whole length (4 bytes), partition (4), offset (8), time (8), what it
// holds (1), the topic's length (1), the topic and the value; numbers are little-endian.
type frame struct {
	topic        []byte
	partition    uint32
	offset, time int64
	holds        content
	value        []byte
}

type content byte

const (
	aValue content = iota
	aTombstone
	tooLargeAValue
)

const (
	frameMagic = "\x00WK1"
	frameHead  = 30
)

var order = binary.LittleEndian

func (f frame) append(dst []byte) []byte {
	length := frameHead + len(f.topic) + len(f.value)
	dst = append(slices.Grow(dst, length), frameMagic...)
	dst = order.AppendUint32(order.AppendUint32(dst, uint32(length)), f.partition)
	dst = order.AppendUint64(order.AppendUint64(dst, uint64(f.offset)), uint64(f.time))
	dst = append(dst, byte(f.holds), byte(len(f.topic)))
	return append(append(dst, f.topic...), f.value...)
}

// frameLength returns 0 unless data starts with a whole frame.
func frameLength(data []byte) int {
	if len(data) < frameHead || !bytes.HasPrefix(data, []byte(frameMagic)) {
		return 0
	}
	if length := int(order.Uint32(data[4:])); frameHead+int(data[29]) <= length && length <= len(data) {
		return length
	}
	return 0
}

func parseFrame(data []byte) (f frame, ok bool) {
	if len(data) == 0 || frameLength(data) != len(data) {
		return f, false
	}
	f.partition, f.offset, f.time = order.Uint32(data[8:]), int64(order.Uint64(data[12:])), int64(order.Uint64(data[20:]))
	valueStart := frameHead + int(data[29])
	f.holds, f.topic, f.value = content(data[28]), data[frameHead:valueStart], data[valueStart:]
	return f, true
}

// appendID names the record's place. Posts of one time go by their ids, so these sort as the offsets do.
func (f frame) appendID(dst []byte) []byte {
	return fmt.Appendf(dst, "%s/%d/%019d", f.topic, f.partition, f.offset)
}
