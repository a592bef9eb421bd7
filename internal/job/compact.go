package job

import (
	"context"
	"slices"

	"wordburst/pipeline"
)

// maxSmallPacks is how many nightly additions may gather before they are merged.
const maxSmallPacks = 16

// compact moves the live chunks out of the packs that are not worth keeping.
func (c *cache) compact(ctx context.Context, w *packWriter) error {
	live := c.liveChunks()
	var reader packReader
	for _, id := range c.stalePacks(live) {
		if err := reader.open(c, id, w.dictionary); err != nil {
			return err
		}
		slices.SortFunc(live[id], func(a, b *chunk) int { return a.Index - b.Index })
		var parsed pipeline.Parsed
		for _, moved := range live[id] {
			reader.read(moved.Index, "", &parsed)
			if err := w.add(ctx, moved, c.Packs[id].Generations[moved.Index], &parsed, 0); err != nil {
				return err
			}
		}
	}
	return w.flush()
}

// stalePacks returns those that hold words of an input that is gone or rewritten,
// those that are mostly unused, and the small ones if there are many.
func (c *cache) stalePacks(live map[packID][]*chunk) (stale []packID) {
	current := map[uint64]bool{}
	for _, e := range c.Entries {
		current[e.Generation] = true
	}
	var small []packID
	for id, chunks := range live {
		switch info := c.Packs[id]; {
		case 2*len(chunks) < len(info.Generations), slices.ContainsFunc(info.Generations, func(g uint64) bool { return !current[g] }):
			stale = append(stale, id)
		case info.Weight < c.packWeight()/4:
			small = append(small, id)
		}
	}
	if len(small) > maxSmallPacks {
		return append(stale, small...)
	}
	return stale
}
