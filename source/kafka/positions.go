package kafka

import (
	"strconv"

	"wordburst/source"
)

// PositionsAt is the reverse of [Offsets].
func PositionsAt(offsets []int64) source.Positions {
	positions := source.Positions{}
	for partition, offset := range offsets {
		positions[strconv.Itoa(partition)] = source.Position{Offset: offset}
	}
	return positions
}

// Offsets returns a topic's positions by partition.
func Offsets(positions source.Positions) []int64 { return offsetsOf(positions, len(positions)) }

// offsetsOf gives 0 for a partition that has no position.
func offsetsOf(positions source.Positions, partitions int) []int64 {
	offsets := make([]int64, partitions)
	for partition := range offsets {
		offsets[partition] = positions[strconv.Itoa(partition)].Offset
	}
	return offsets
}
