package run

import (
	"context"
	"slices"

	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline"
	"wordburst/pipeline/track"
	"wordburst/source"
	"wordburst/source/input"
)

// rereadsPosts reports whether the command needs a copy of some inputs, to read their posts twice.
func (t *task) rereadsPosts(src source.Source, names []string) bool {
	return (t.Command == "report" || t.Excerpts) && src.HasPosts() && slices.ContainsFunc(names, isStream)
}

// withSourceAgain gives use a corpus's records from their start.
func (t *task) withSourceAgain(ctx context.Context, c *corpus, use func(source.Source) error) error {
	if c.recording != nil {
		return use(c.recording.Playback())
	}
	again, err := input.Open(ctx, c.names, t.Settings)
	if err != nil {
		return err
	}
	defer again.Close()
	if again.Source == nil || again.Source.HasPosts() != c.HasPosts() {
		return pipeline.ErrChanged
	}
	return use(again.Source)
}

// quoter reads the whole archive again at each call.
func (t *task) quoter(c *corpus) burst.Quoter {
	return func(ctx context.Context, cited []track.Citation) (lines map[track.Citation]track.Line, err error) {
		if len(cited) == 0 {
			return nil, nil
		}
		err = t.withSourceAgain(ctx, c, func(src source.Source) error {
			lines, err = pipeline.Quote(ctx, source.Scan{Source: src}, c.Options(), cited)
			return err
		})
		return lines, err
	}
}
