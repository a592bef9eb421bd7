package pipeline

import (
	"context"
	"io"

	"wordburst/pipeline/recur"
)

// SummariseEach gives visit, in order, the summary of each of the corpus's slices. Each costs as much as its own
// words, whatever the corpus's vocabulary. One that is too short for any wanted word has only its length.
func (c *Corpus) SummariseEach(ctx context.Context, all []Slice, wanted Wanted, visit func(Slice, *recur.Summary) error) error {
	type job struct {
		slices    []Slice
		summaries []*recur.Summary
	}
	wanted.ids = c.idsOf(wanted.Named)
	produce := func(_ context.Context, j *job) error {
		n := 0
		for words := uint64(0); n < len(all) && words < counterLength/8; n++ {
			words += all[n].Words + 1
		}
		if n == 0 {
			return io.EOF
		}
		j.slices, all = all[:n], all[n:]
		return nil
	}
	newWorker := func() func(*job) error {
		s := new(census)
		return func(j *job) (err error) {
			j.summaries = make([]*recur.Summary, len(j.slices))
			for i := 0; i < len(j.slices) && err == nil; i++ {
				j.summaries[i], err = j.slices[i].summarise(ctx, wanted, s)
			}
			return err
		}
	}
	consume := func(j *job) (err error) {
		for i := 0; i < len(j.slices) && err == nil; i++ {
			err = visit(j.slices[i], j.summaries[i])
		}
		j.summaries = nil
		return err
	}
	const workerMemory = 512 << 20
	if err := inOrder(ctx, max(1, min(c.options.Workers, int(c.options.Memory/workerMemory))), produce, newWorker, consume); err != nil {
		return err
	}
	return c.Dictionary.Err()
}

func (s Slice) summarise(ctx context.Context, wanted Wanted, scratch *census) (*recur.Summary, error) {
	if s.Words < wanted.MinCount && len(wanted.ids) == 0 && !wanted.Storable {
		return &recur.Summary{Settings: s.Settings(), Length: s.Words}, nil
	}
	s.spool.cacheBytes = min(s.spool.cacheBytes, int64(s.Words)*idBytes) // so that a short slice's replays cost little
	return s.forCounting().countAfterCensus(ctx, wanted, scratch)
}
