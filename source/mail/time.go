package mail

import (
	"slices"
	"time"

	"wordburst/internal/seek"
	"wordburst/internal/source/date"
	"wordburst/source"
)

const (
	// maxSkew is how far, in milliseconds, a believable Date is from a server's stamp.
	maxSkew = 366 * 24 * 60 * 60 * 1000
	// maxLag is how slow a sender's clock may be, unless it was reset.
	maxLag = 10 * maxSkew
)

// postTime never tests Date against the separator. That often says when a copy
// was saved, and all copies of a post must get one time.
func postTime(h *header, separator []byte) int64 {
	if written, ok := date.Parse(h.either(dateField, postedField)); ok && !contradicted(written, h) {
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

// contradicted reports whether believable servers stamped the message, and none near the time written.
func contradicted(written int64, h *header) bool {
	stamped := false
	for stamp := range h.serverStamps {
		if max(stamp-written, written-stamp) <= maxSkew {
			return false
		}
		serverErred := stamp-written > maxLag && !looksReset(written) || stamp < written && looksReset(stamp)
		stamped = stamped || !serverErred
	}
	return stamped
}

// looksReset reports whether a clock that lost its power may show a time: they start
// again in 1970 or 1980, or on some later New Year's Day.
func looksReset(milliseconds int64) bool {
	t := time.UnixMilli(milliseconds).UTC()
	return t.Year() <= 1980 || t.AddDate(0, 0, 1).YearDay() <= 3
}

var stampNames = []name{receivedField, nntpPostingDateField, injectionDateField, dateReceivedField}

func (h *header) serverStamps(yield func(int64) bool) {
	if !slices.ContainsFunc(stampNames, h.has) {
		return
	}
	for i := range h.fields {
		if f := &h.fields[i]; slices.Contains(stampNames, nameOf(f.name)) {
			if stamp, ok := date.Parse(f.value[seek.LastByte(f.value, ';')+1:]); ok && !yield(stamp) {
				return
			}
		}
	}
}
