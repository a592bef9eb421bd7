package group

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"wordburst/live"
	"wordburst/live/ledger"
)

// A laneView is what the catalog says of a lane, without a look at its checkpoint.
type laneView struct {
	live.StreamStatus
	manifest *ledger.Manifest // nil if it is missing
	report   ledger.Report
	asOf     time.Time
}

// survey returns the lanes in partition order.
func (f *Forum) survey(ctx context.Context) ([]laneView, error) {
	if err := f.ledger.Refresh(ctx); err != nil {
		return nil, err
	}
	count, err := f.partitions(ctx)
	lanes := make([]laneView, max(count, len(f.charter.Starts), f.ledger.Lanes()))
	for partition := 0; partition < len(lanes) && err == nil; partition++ {
		lanes[partition], err = f.view(ctx, partition)
	}
	return lanes, err
}

func (f *Forum) partitions(ctx context.Context) (int, error) {
	if f.posts == nil {
		return 0, nil
	}
	return f.posts.Partitions(ctx)
}

func (f *Forum) view(ctx context.Context, partition int) (v laneView, err error) {
	v = laneView{manifest: f.ledger.Newest(partition), report: f.ledger.LastReport(partition)}
	v.Name, v.State, v.Member, v.asOf = strconv.Itoa(partition), live.Current, v.report.Member, v.report.Status.Checkpointed
	for _, stream := range v.report.Status.Streams {
		v.Lag, v.Silence = stream.Lag, max(stream.Silence, time.Since(v.report.Time).Seconds())
	}
	if v.manifest != nil && time.Now().Before(v.report.Due) {
		return v, nil
	}
	return v, f.judge(ctx, partition, &v)
}

// judge measures a lane that no member vouches for against its partition's end.
func (f *Forum) judge(ctx context.Context, partition int, v *laneView) error {
	offset := f.charter.Start(partition)
	if v.State = live.Missing; v.manifest != nil {
		offset, v.State, v.asOf = v.manifest.Offset, live.Stale, v.manifest.Time
	}
	if f.posts == nil {
		return nil
	}
	span, err := f.posts.Span(ctx, partition)
	if v.Lag = max(0, span.End-offset); v.Lag == 0 && v.State == live.Stale {
		v.State, v.asOf = live.Current, time.Now()
	}
	return err
}

// edition changes whenever the table of the lanes, or their states, would.
func edition(lanes []laneView) string {
	var edition strings.Builder
	for _, v := range lanes {
		if fmt.Fprintln(&edition, v.State); v.manifest != nil {
			edition.WriteString(v.manifest.ID())
		}
	}
	return edition.String()
}

func streamsOf(lanes []laneView) []live.StreamStatus {
	streams := make([]live.StreamStatus, len(lanes))
	for i, v := range lanes {
		streams[i] = v.StreamStatus
	}
	return streams
}

// asOf is the time of the lane whose checkpoint is the oldest.
func asOf(lanes []laneView) (oldest time.Time) {
	for _, v := range lanes {
		if oldest.IsZero() || !v.asOf.IsZero() && v.asOf.Before(oldest) {
			oldest = v.asOf
		}
	}
	return oldest.UTC()
}
