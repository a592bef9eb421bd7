package pipeline

import (
	"context"

	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline/collate"
)

// Bursts shows a detector an archive's posts in order of arrival.
func (c *Corpus) Bursts(ctx context.Context, settings burst.Settings) (*burst.Report, error) {
	detector := burst.New(settings)
	detector.KeepAll()
	err := c.Collated(collate.Arrival).Replay(ctx, func(p Passage) error {
		detector.Add(p.Post, p.IDs, c.Dictionary)
		return nil
	})
	return detector.Report(), err
}
