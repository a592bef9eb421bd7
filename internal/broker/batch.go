package broker

import (
	"encoding/binary"
	"hash/crc32"
)

// Where a stored batch keeps the fields that kafka-go hides.
// See https://kafka.apache.org/documentation/#recordbatch.
const (
	lengthAt     = 8 // of what follows it
	versionAt    = 16
	checksumAt   = 17 // of what follows it
	attributesAt = 21
	lastDeltaAt  = 23
	maxTimeAt    = 35
	producerAt   = 43
	epochAt      = 51
	sequenceAt   = 53
	batchHead    = 61

	batchVersion  = 2
	logAppendTime = 1 << 3 // an attribute
	sizeBytes     = 4      // before a response, and before a run of batches
)

var (
	wire       = binary.BigEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)
