package input

import (
	"context"
	"fmt"

	"wordburst/internal/live/group"
	"wordburst/internal/source/kafka"
	"wordburst/pipeline"
	"wordburst/sink/wbs"
	"wordburst/source/files"
)

// HasSummaries reports whether the input is stored counts, which hold no text.
func (in *Input) HasSummaries() bool { return in.summaries != nil }

// Summaries returns the stored counts as one, with at least the words used minCount times.
func (in *Input) Summaries(ctx context.Context, minCount uint64) (wbs.File, error) {
	return in.summaries(ctx, minCount)
}

// joinSummaries joins a set of summary files.
func joinSummaries(ctx context.Context, set *files.Set, minCount uint64, memory int64) (wbs.File, error) {
	var joiner wbs.Joiner
	if len(set.Files) == 1 {
		return readSummary(ctx, set.Files[0], minCount, memory, &joiner)
	}
	for _, file := range set.Files {
		stored, err := readSummary(ctx, file, 0, memory, &joiner)
		if err == nil {
			err = joiner.Add(file.Name, stored)
		}
		if err != nil {
			return wbs.File{}, err
		}
	}
	return joiner.File()
}

func readSummary(ctx context.Context, file *files.File, minCount uint64, memory int64, beside *wbs.Joiner) (stored wbs.File, err error) {
	content, err := file.Open(ctx)
	if err == nil {
		defer content.Close()
		stored, err = wbs.ReadWithin(content, minCount, memory, beside)
	}
	if err != nil {
		return wbs.File{}, fmt.Errorf("%s: %w", file.Name, err)
	}
	return stored, nil
}

// openCheckpoints takes a group's checkpoints as one summary.
func (in *Input) openCheckpoints(names []string) error {
	if len(names) > 1 {
		return pipeline.Usagef("a group's checkpoints are read alone: write them to a .wbs file to join them with others")
	}
	topic, err := in.openTopic(names[0], 0, nil)
	if err != nil {
		return err
	}
	in.summaries = func(ctx context.Context, _ uint64) (wbs.File, error) {
		result, posts, err := group.Read(ctx, topic)
		if err != nil {
			return wbs.File{}, err
		}
		in.Lanes, in.Offsets[posts.String()] = result.Lanes, kafka.Offsets(result.Positions)
		return wbs.File{Summary: result.Summary, Account: result.Counts.Account()}, nil
	}
	return in.refuseIdle(files.Summary, names[0])
}
