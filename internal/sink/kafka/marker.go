package kafka

import (
	"encoding/json"

	"wordburst/internal/broker"
	"wordburst/sink"
)

// EndKey is the key of the marker that follows each table. No word holds a space.
const EndKey = "end of table"

type marker struct {
	End     bool               `json:"end_of_table"`
	Rows    int                `json:"rows"`
	Changed int                `json:"changed"`
	Removed int                `json:"removed"`
	Words   uint64             `json:"words,omitempty"`
	Offsets map[string][]int64 `json:"offsets,omitempty"`
	Lanes   map[string]string  `json:"lanes,omitempty"`
}

func newMarker(result sink.Result, changed, removed int) marker {
	m := marker{End: true, Rows: result.Table.Len(), Changed: changed, Removed: removed, Offsets: result.Offsets, Lanes: result.WantingLanes}
	if result.Summary != nil {
		m.Words = result.Summary.Length
	}
	return m
}

func (m marker) message() broker.Message {
	value, _ := json.Marshal(m) // numbers and strings cannot fail
	return message("end", EndKey, value)
}
