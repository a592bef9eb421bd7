package mail

import (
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
	for _, f := range h.fields {
		if stamp, ok := serverStamp(f); ok {
			return stamp
		}
	}
	return source.NoTime
}

// contradicted reports whether servers stamped the message, and none near the time written.
func contradicted(written int64, h *header) bool {
	stamped := false
	for _, f := range h.fields {
		stamp, ok := serverStamp(f)
		if ok && max(stamp-written, written-stamp) <= maxSkew {
			return false
		}
		stamped = stamped || ok
	}
	return stamped
}

func serverStamp(f field) (int64, bool) {
	if f.is("received") || f.is("nntp-posting-date") || f.is("injection-date") || f.is("date-received") {
		return date.Parse(f.value[seek.LastByte(f.value, ';')+1:])
	}
	return 0, false
}
