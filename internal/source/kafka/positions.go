package kafka

import (
	"math"
	"strconv"

	"wordburst/source"
)

// at packs the mark into a position: the low half of its offset, then its checksum.
// One so far behind that the high half could not be inferred is left out.
func (m mark) at(offset int64) source.Position {
	if offset-m.Offset > math.MaxInt32 {
		return source.Position{Offset: offset}
	}
	return source.Position{Offset: offset, Mark: uint64(m.Offset)<<32 | uint64(m.Checksum)}
}

// markIn is the reverse of [mark.at]. The record lies ahead of a position that is within a delivery.
func markIn(p source.Position) mark {
	if p.Mark == 0 {
		return mark{}
	}
	return mark{Offset: p.Offset + int64(int32(p.Mark>>32)-int32(p.Offset)), Checksum: uint32(p.Mark)}
}

// PositionsAt is the reverse of [Offsets].
func PositionsAt(offsets []int64) source.Positions {
	positions := source.Positions{}
	for partition, offset := range offsets {
		positions[strconv.Itoa(partition)] = source.Position{Offset: offset}
	}
	return positions
}

// Offsets returns a topic's positions by partition.
func Offsets(positions source.Positions) []int64 {
	offsets := make([]int64, len(positions))
	for partition := range offsets {
		offsets[partition] = positions[strconv.Itoa(partition)].Offset
	}
	return offsets
}
