package job

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"wordburst/internal/atomicfile"
	"wordburst/pipeline"
	"wordburst/pipeline/token"
)

// A packID is the hash of a pack's content. As its name and checksum at once, it
// makes a pack safe to write in place and without a sync.
type packID uint64

func (id packID) fileName() string { return fmt.Sprintf("%016x.pack", uint64(id)) }

type packInfo struct {
	Generations []uint64 // of each chunk's entry
	Weight      int
}

// packWeight is when a pack is full: 4 MiB, unless memory is short.
func (c *cache) packWeight() int {
	return int(min(cmp.Or(c.options.Memory, pipeline.DefaultMemory), pipeline.DefaultMemory) / 512)
}

// A packWriter gathers chunks into packs. A checkpoint may follow each.
type packWriter struct {
	cache      *cache
	dictionary *token.Dictionary
	encoder    encoder
	chunks     []*chunk
	info       packInfo
}

// add takes a chunk that took read bytes of input to make.
func (w *packWriter) add(ctx context.Context, c *chunk, generation uint64, parsed *pipeline.Parsed, read int) error {
	// Input weighs too, so that a selection of few posts from a dump has checkpoints.
	w.info.Weight += max(w.encoder.add(generation, parsed, w.dictionary.Words()), read/64)
	w.chunks, w.info.Generations = append(w.chunks, c), append(w.info.Generations, generation)
	weight := w.info.Weight
	if weight < w.cache.packWeight() {
		return nil
	} else if err := w.flush(); err != nil {
		return err
	}
	return w.cache.checkpoint(ctx, weight)
}

func (w *packWriter) flush() error {
	if len(w.chunks) == 0 {
		return nil
	}
	data := w.encoder.finish(w.dictionary.Words())
	if err := w.dictionary.Err(); err != nil {
		return err
	}
	id := packID(xxhash.Sum64(data))
	if err := os.WriteFile(w.cache.packPath(id), data, 0o600); err != nil {
		os.Remove(w.cache.packPath(id))
		return fmt.Errorf("cannot store the job's state: %w", err)
	}
	for i, c := range w.chunks {
		c.Pack, c.Index = id, i
	}
	w.cache.Packs[id], w.cache.dirty = w.info, true
	w.chunks, w.info = nil, packInfo{}
	return nil
}

func (c *cache) packPath(id packID) string { return filepath.Join(c.folder, id.fileName()) }

// A damagedPack is an error that parsing its inputs again repairs.
type damagedPack packID

func (d damagedPack) Error() string { return packID(d).fileName() + " is damaged or missing" }

// A packReader reads one pack after another into the same memory.
type packReader struct {
	data bytes.Buffer
	decoder
}

func (r *packReader) open(c *cache, id packID, dictionary *token.Dictionary) error {
	file, err := os.Open(c.packPath(id))
	if err != nil {
		return damagedPack(id)
	}
	defer file.Close()
	r.data.Reset()
	r.data.Grow(c.packWeight() / 4 * 5)
	if _, err := r.data.ReadFrom(file); err != nil || packID(xxhash.Sum64(r.data.Bytes())) != id {
		return damagedPack(id)
	}
	r.start(r.data.Bytes(), dictionary)
	return nil
}

// liveChunks returns the chunks that are in use, by pack.
func (c *cache) liveChunks() map[packID][]*chunk {
	live := map[packID][]*chunk{}
	for _, e := range c.Entries {
		for _, chunk := range e.Chunks {
			live[chunk.Pack] = append(live[chunk.Pack], chunk)
		}
	}
	return live
}

func (c *cache) forgetUnusedPacks() {
	live := c.liveChunks()
	maps.DeleteFunc(c.Packs, func(id packID, _ packInfo) bool { return live[id] == nil })
}

// sweep removes the files of our own making that the manifest does not name.
func (c *cache) sweep() error {
	atomicfile.Sweep(c.folder, 0)
	entries, err := os.ReadDir(c.folder)
	for _, entry := range entries {
		number, _ := strconv.ParseUint(strings.TrimSuffix(entry.Name(), ".pack"), 16, 64)
		if _, needed := c.Packs[packID(number)]; !needed && packID(number).fileName() == entry.Name() {
			err = cmp.Or(err, os.Remove(c.packPath(packID(number))))
		}
	}
	return err
}
