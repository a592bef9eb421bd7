package job

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"wordburst/internal/parallel"
	"wordburst/internal/progress"
	"wordburst/source"
	"wordburst/source/files"
)

// A tracked input has its entry in the cache. One that is listed twice has one of each.
type tracked struct {
	Input
	*entry
	report InputReport
	// afterOversize is set if the last batch ended in a post whose end was still to be found.
	afterOversize bool
}

// examine compares the inputs with the cache, and drops from it what they no longer hold.
func (c *cache) examine(ctx context.Context, listing Listing) ([]*tracked, error) {
	if len(listing.Inputs) == 0 {
		return nil, errors.New("no words: every input is empty or skipped; --include reads skipped ones")
	}
	inputs, entries := c.track(listing.Inputs)
	unique := distinct(inputs)
	versions, errs := make([]source.Version, len(unique)), make([]error, len(unique))
	stage := progress.Count(ctx, "looking for changes", progress.Files, int64(len(unique)))
	defer stage.End()
	parallel.Each(len(unique), func(_ *struct{}, i int) {
		defer stage.Add(1)
		versions[i], unique[i].report.Change, errs[i] = unique[i].Examine(ctx, unique[i].Version)
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	for i, in := range unique {
		c.update(in, versions[i])
	}
	for _, id := range slices.Sorted(maps.Keys(c.Entries)) {
		if entries[id] == nil {
			c.report.Gone, c.dirty = append(c.report.Gone, id), true
		}
	}
	c.dirty = c.dirty || !maps.EqualFunc(c.Memo, listing.Memo, func(a, b files.Findings) bool { return a.Stamp == b.Stamp })
	c.Entries, c.Memo = entries, listing.Memo
	return inputs, nil
}

func (c *cache) track(listed []Input) (inputs []*tracked, entries map[string]*entry) {
	byID, entries := map[string]*tracked{}, map[string]*entry{}
	for _, in := range listed {
		id := in.ID()
		if byID[id] == nil {
			entries[id] = cmp.Or(c.Entries[id], &entry{})
			byID[id] = &tracked{Input: in, entry: entries[id]}
		}
		inputs = append(inputs, byID[id])
	}
	return inputs, entries
}

func distinct(inputs []*tracked) []*tracked {
	seen := map[*tracked]bool{}
	return slices.DeleteFunc(slices.Clone(inputs), func(in *tracked) bool {
		repeated := seen[in]
		seen[in] = true
		return repeated
	})
}

func (c *cache) update(in *tracked, now source.Version) {
	c.dirty = c.dirty || now != in.Version
	if in.Generation == 0 {
		in.report.Change = New
	}
	switch in.report.Change {
	case source.Unchanged:
	case source.Extended:
		in.Complete = false
	default:
		c.Generations++
		*in.entry = entry{Generation: c.Generations}
	}
	in.Version, in.report.Name, in.report.Bytes = now, in.Name(), now.Size
}

// resume drops the chunks that must be parsed again, and returns where they start.
func (e *entry) resume() int64 {
	e.Chunks = slices.DeleteFunc(e.Chunks, func(c *chunk) bool { return c.Offset >= e.Resume })
	return e.Resume
}
