package group

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"wordburst/internal/live/ledger"
	"wordburst/source"
)

// A laneView is what the catalog says of a lane, without a look at its checkpoint.
type laneView struct {
	source.StreamStatus
	manifest *ledger.Manifest // nil if it is missing
	report   ledger.Report
	asOf     time.Time
}

// survey returns the lanes in partition order.
func (j *Joiner) survey(ctx context.Context) ([]laneView, error) {
	if err := j.ledger.Refresh(ctx); err != nil {
		return nil, err
	}
	count, err := j.partitions(ctx)
	lanes := make([]laneView, max(count, len(j.settings.Starts), j.ledger.Lanes()))
	for partition := 0; partition < len(lanes) && err == nil; partition++ {
		lanes[partition], err = j.view(ctx, partition)
	}
	return lanes, err
}

func (j *Joiner) partitions(ctx context.Context) (int, error) {
	if j.posts == nil {
		return 0, nil
	}
	return j.posts.Partitions(ctx)
}

func (j *Joiner) view(ctx context.Context, partition int) (v laneView, err error) {
	v = laneView{manifest: j.ledger.Newest(partition), report: j.ledger.LastReport(partition)}
	v.Name, v.State, v.Member, v.asOf = strconv.Itoa(partition), source.Current, v.report.Member, v.report.Status.Checkpointed
	for _, stream := range v.report.Status.Streams {
		v.Lag, v.Silence = stream.Lag, max(stream.Silence, time.Since(v.report.Time).Seconds())
	}
	if v.manifest != nil && time.Now().Before(v.report.Due) {
		return v, nil
	}
	return v, j.judge(ctx, partition, &v)
}

// judge measures a lane that no member vouches for against its partition's end.
func (j *Joiner) judge(ctx context.Context, partition int, v *laneView) error {
	offset := j.settings.Start(partition)
	v.State = source.Missing
	if v.manifest != nil {
		offset, v.State, v.asOf = v.manifest.Offset, source.Stale, v.manifest.Time
	}
	if j.posts == nil {
		return nil
	}
	span, err := j.posts.Span(ctx, partition)
	v.Lag = max(0, span.End-offset)
	if v.Lag == 0 && v.State == source.Stale {
		v.State, v.asOf = source.Current, time.Now()
	}
	return err
}

// edition changes whenever the table of the lanes, or their states, would.
func edition(lanes []laneView) string {
	var edition strings.Builder
	for _, v := range lanes {
		fmt.Fprintln(&edition, v.State)
		if v.manifest != nil {
			edition.WriteString(v.manifest.ID())
		}
	}
	return edition.String()
}

func streamsOf(lanes []laneView) []source.StreamStatus {
	streams := make([]source.StreamStatus, len(lanes))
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
