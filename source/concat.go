package source

import (
	"context"
	"io"
)

// Concat returns a source that reads each of some sources of posts in turn.
func Concat(sources ...Source) Source { return &concat{sources} }

type concat struct{ unread []Source }

func (*concat) HasPosts() bool { return true }

func (c *concat) Next(ctx context.Context, batch *Batch) error {
	for ; len(c.unread) > 0; c.unread = c.unread[1:] {
		if err := c.unread[0].Next(ctx, batch); err != io.EOF { //nolint:errorlint // a wrapped EOF is a failure
			return err
		}
	}
	return io.EOF
}
