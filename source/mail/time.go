package mail

import (
	"slices"

	"wordburst/internal/seek"
	"wordburst/source"
	"wordburst/source/mail/date"
)

// maxSkew is how far, in milliseconds, a believable Date is from a server's stamp.
const maxSkew = 366 * 24 * 60 * 60 * 1000

// postTime never tests Date against the separator. That often says when a copy
// was saved, and all copies of a post must get one time.
func postTime(h *header, separator []byte) int64 {
	if written, ok := date.Parse(h.get("date", "posted")); ok && !contradicted(written, h) {
		return written
	}
	if saved, ok := date.Parse(fromLineDate(separator)); ok {
		return saved
	}
	for stamp := range h.serverStamps {
		return stamp
	}
	return source.NoTime
}

// contradicted reports whether servers stamped the message, and none near the time written.
func contradicted(written int64, h *header) bool {
	stamped := false
	for stamp := range h.serverStamps {
		if stamped = true; max(stamp-written, written-stamp) <= maxSkew {
			return false
		}
	}
	return stamped
}

var stampNames = [...]string{"received", "nntp-posting-date", "injection-date", "date-received"}

func (h *header) serverStamps(yield func(int64) bool) {
	if h.get(stampNames[:]...) == nil {
		return
	}
	for i := range h.fields {
		if f := &h.fields[i]; slices.ContainsFunc(stampNames[:], f.is) {
			if stamp, ok := date.Parse(f.value[seek.LastByte(f.value, ';')+1:]); ok && !yield(stamp) {
				return
			}
		}
	}
}
