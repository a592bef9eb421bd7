package job

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync/atomic"

	"wordburst/internal/parallel"
	"wordburst/internal/progress"
	"wordburst/pipeline"
	"wordburst/pipeline/token"
)

// corpus brings the cache up to date, and returns the corpus and its length.
func (c *cache) corpus(ctx context.Context, inputs []*tracked, hasPosts bool) (*pipeline.Corpus, int64, error) {
	for {
		dictionary := token.NewDictionaryWithin(cmp.Or(c.options.Memory, pipeline.DefaultMemory)) // the corpus closes it
		var corpus *pipeline.Corpus
		var words int64
		err := c.refresh(ctx, inputs, hasPosts, dictionary)
		c.report.lap("parse")
		if err == nil {
			corpus, words, err = c.load(ctx, inputs, hasPosts, dictionary)
		}
		if err != nil {
			dictionary.Close()
		}
		if _, damaged := errors.AsType[damagedPack](err); !damaged || !c.dropDamaged(dictionary) {
			return corpus, words, err
		}
	}
}

func (c *cache) refresh(ctx context.Context, inputs []*tracked, hasPosts bool, dictionary *token.Dictionary) error {
	w := &packWriter{cache: c, dictionary: dictionary}
	err := c.parse(ctx, inputs, hasPosts, w)
	if err == nil {
		err = w.flush()
	}
	if err == nil {
		err = c.compact(ctx, w)
	}
	if err != nil {
		return err
	}
	return c.commit(ctx)
}

// dropDamaged sets each entry back to before its first chunk in a damaged pack.
// It does so once: a disk that damages what was just written ends the run.
func (c *cache) dropDamaged(dictionary *token.Dictionary) (dropped bool) {
	if c.repaired {
		return false
	}
	c.repaired = true
	var reader packReader
	damaged := map[packID]bool{}
	for id := range c.liveChunks() {
		if err := reader.open(c, id, dictionary); err != nil {
			c.report.note("Rebuilding part of the cache: %v.", err)
			damaged[id] = true
		}
	}
	for _, e := range c.Entries {
		if i := slices.IndexFunc(e.Chunks, func(c *chunk) bool { return damaged[c.Pack] }); i >= 0 {
			e.Complete, e.Resume = false, min(e.Resume, e.Chunks[i].Offset)
		}
	}
	return true
}

// A use is a chunk's place in the corpus.
type use struct {
	index, place int
	file         string
}

func usesByPack(inputs []*tracked) (uses map[packID][]use, places int) {
	uses = map[packID][]use{}
	for _, in := range inputs {
		for _, c := range in.Chunks {
			uses[c.Pack] = append(uses[c.Pack], use{c.Index, places, in.Name()})
			places++
		}
	}
	return uses, places
}

func (c *cache) load(ctx context.Context, inputs []*tracked, hasPosts bool, dictionary *token.Dictionary) (*pipeline.Corpus, int64, error) {
	defer c.report.lap("collate")
	uses, places := usesByPack(inputs)
	assembly := pipeline.NewAssembly(places, dictionary, c.options)
	words, err := c.fill(ctx, assembly, uses, dictionary)
	c.report.lap("load")
	var corpus *pipeline.Corpus
	switch {
	case err != nil:
	case hasPosts:
		corpus, err = assembly.Collate(ctx)
	default:
		return assembly.Text(), words, nil
	}
	if err != nil {
		assembly.Close()
		return nil, 0, err
	}
	return corpus, int64(corpus.Size().Words), nil
}

func (c *cache) fill(ctx context.Context, assembly *pipeline.Assembly, uses map[packID][]use, dictionary *token.Dictionary) (int64, error) {
	type scratch struct {
		packReader
		parsed pipeline.Parsed
	}
	var words atomic.Int64
	ids := slices.SortedFunc(maps.Keys(uses), func(a, b packID) int { return c.Packs[b].Weight - c.Packs[a].Weight })
	errs := make([]error, len(ids))
	stage := progress.Count(ctx, "loading the cache", progress.Files, int64(len(ids)))
	defer stage.End()
	parallel.Each(len(ids), func(s *scratch, i int) {
		defer stage.Add(1)
		errs[i] = ctx.Err()
		if errs[i] == nil {
			errs[i] = s.open(c, ids[i], dictionary)
		}
		for _, u := range uses[ids[i]] {
			if errs[i] != nil {
				return
			}
			s.read(u.index, u.file, &s.parsed)
			words.Add(int64(len(s.parsed.IDs)))
			errs[i] = assembly.Put(u.place, u.file, &s.parsed)
		}
	})
	return words.Load(), cmp.Or(errs...)
}
