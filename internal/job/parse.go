package job

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"wordburst/internal/progress"
	"wordburst/pipeline"
	"wordburst/source"
)

// parse completes the entries of the inputs, and saves its work as it goes.
func (c *cache) parse(ctx context.Context, inputs []*tracked, hasPosts bool, w *packWriter) error {
	pending := slices.DeleteFunc(distinct(inputs), func(in *tracked) bool { return in.Complete })
	if len(pending) == 0 {
		return nil
	}
	src := &chain{hasPosts: hasPosts}
	defer src.close()
	for _, in := range pending {
		in.report.ParsedFrom = new(in.resume())
		src.queue = append(src.queue, link{in.Input, *in.report.ParsedFrom, in.Version})
	}
	defer progress.Poll(ctx, progressOf(src.queue)).End()
	parse := pipeline.ParseText
	if hasPosts {
		parse = pipeline.Parse
	}
	c.dirty = true
	err := parse(ctx, src, w.dictionary, c.options, func(parsed *pipeline.Parsed, records []source.Record) error {
		done := slices.IndexFunc(pending, func(in *tracked) bool { return in.Name() == records[0].File })
		if err := complete(ctx, pending[:done]); err != nil {
			return err
		}
		pending = pending[done:]
		return pending[0].add(ctx, w, parsed, records)
	})
	if err != nil {
		return err
	}
	return complete(ctx, pending)
}

func progressOf(links []link) func() progress.Status {
	return func() progress.Status {
		status := progress.Status{Stage: "reading", Unit: progress.Bytes}
		for _, in := range links {
			status.Done, status.Total = status.Done+in.BytesRead(), status.Total+in.version.Size
		}
		return status
	}
}

func (in *tracked) add(ctx context.Context, w *packWriter, parsed *pipeline.Parsed, records []source.Record) error {
	var read int
	for i := range records {
		read += len(records[i].Data)
	}
	in.report.ParsedBytes += int64(read)
	added := &chunk{Offset: records[0].Offset}
	if !in.afterOversize {
		in.Resume = added.Offset
	}
	in.Chunks, in.afterOversize = append(in.Chunks, added), records[len(records)-1].TooLarge
	return w.add(ctx, added, in.Generation, parsed, read)
}

func complete(ctx context.Context, inputs []*tracked) error {
	for _, in := range inputs {
		if err := in.Verify(ctx, in.Version); err != nil {
			return err
		}
		in.Complete = true
	}
	return nil
}

// A chain reads inputs one after another, so that no batch holds two.
type chain struct {
	hasPosts bool
	queue    []link
	current  Reader
}

type link struct {
	Input
	start   int64
	version source.Version
}

func (c *chain) HasPosts() bool { return c.hasPosts }

func (c *chain) Next(ctx context.Context, batch *source.Batch) error {
	for ; len(c.queue) > 0; c.queue = c.queue[1:] {
		in := c.queue[0]
		if c.current == nil {
			c.current = in.Open(in.start)
		}
		err := c.current.Next(ctx, batch)
		if err == nil {
			return nil
		} else if !errors.Is(err, io.EOF) || errors.Unwrap(err) != nil {
			return cmp.Or(in.Verify(ctx, in.version), err) // a change may be the real cause
		}
		c.close()
	}
	return io.EOF
}

func (c *chain) close() {
	if c.current != nil {
		c.current.Close()
		c.current = nil
	}
}
