package ledger

import (
	"context"
	"fmt"
	"time"

	"wordburst/internal/live"
)

// A Report is what a member last said of a lane. No count depends on it.
type Report struct {
	Lane   int         `json:"lane"`
	Member string      `json:"member"`
	Time   time.Time   `json:"time"`
	Status live.Status `json:"status"`
	// Due is when the lane counts as abandoned, unless it has checkpointed again.
	Due time.Time `json:"due"`
}

// Report replaces the reports of some lanes.
func (l *Ledger) Report(ctx context.Context, reports ...Report) error {
	entries := make([]entry, len(reports))
	for i := range reports {
		entries[i] = entry{key: reportKey(reports[i].Lane), Report: &reports[i]}
	}
	return l.enter(ctx, entries...)
}

// LastReport is zero if there is none.
func (l *Ledger) LastReport(lane int) Report {
	l.mu.Lock()
	defer l.mu.Unlock()
	if report := l.catalog[reportKey(lane)].Report; report != nil {
		return *report
	}
	return Report{}
}

func reportKey(lane int) string { return fmt.Sprint("report/", lane) }
