package job

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"wordburst/internal/atomicfile"
	"wordburst/internal/sealed"
	"wordburst/pipeline"
	"wordburst/source"
	"wordburst/source/files"
)

var manifestKind = sealed.Kind{Magic: "wordburst job cache\x00", Version: 1}

// A manifest is the root of the cache. It is replaced whole, after the packs it names.
type manifest struct {
	// Program is the executable that made the cache. It stands for all the rules of
	// parsing, cleaning and words, so no version number can be forgotten.
	Program       source.Version
	ParseSettings string

	Memo        files.Memo
	Entries     map[string]*entry // by the input's ID
	Packs       map[packID]packInfo
	Generations uint64 // how many have been given out
	Result      result
}

// An entry is what is kept of one input.
type entry struct {
	Version    source.Version
	Generation uint64 // new whenever the input is rewritten
	Chunks     []*chunk
	Complete   bool
	Resume     int64 // where to read on, if it is incomplete or has grown
}

// A chunk is a batch of an input's records, parsed.
type chunk struct {
	Offset int64 // of its first record
	Pack   packID
	Index  int
}

type cache struct {
	manifest
	folder   string
	options  pipeline.Options
	report   *Report
	dirty    bool
	repaired bool
	unsaved  int // the weight of the packs since the last checkpoint
}

// openCache returns the stored cache, or an empty one if that cannot be trusted.
func openCache(ctx context.Context, job *Job, report *Report) (*cache, error) {
	c := &cache{folder: filepath.Join(job.State, "cache"), options: job.Options, report: report}
	if err := os.MkdirAll(c.folder, 0o700); err != nil {
		return nil, err
	}
	stored, unusable := readManifest(c.manifestPath())
	program, change, err := examineProgram(ctx, stored.Program)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read the program, whose rules the cache must match: %w", err)
	case errors.Is(unusable, fs.ErrNotExist):
	case unusable != nil:
		report.note("Rebuilding the cache: %s is %v.", c.manifestPath(), unusable)
	case change != source.Unchanged:
		report.note("Rebuilding the cache: another build of wordburst made it.")
	case stored.ParseSettings != job.ParseSettings:
		report.note("Rebuilding the cache: it was made with other settings.")
	default:
		c.manifest = stored
	}
	c.dirty = program != c.Program
	c.Program, c.ParseSettings = program, job.ParseSettings
	c.Memo, c.Packs = orEmpty(c.Memo), orEmpty(c.Packs)
	return c, nil
}

func orEmpty[M ~map[K]V, K comparable, V any](m M) M {
	if m == nil {
		return M{}
	}
	return m
}

func examineProgram(ctx context.Context, earlier source.Version) (source.Version, source.Change, error) {
	const running = "/proc/self/exe" // even if an upgrade has just replaced it
	if _, err := os.Stat(running); err == nil && runtime.GOOS == "linux" {
		return files.Examine(ctx, running, earlier)
	}
	path, err := os.Executable()
	if err != nil {
		return earlier, source.Rewritten, err
	}
	return files.Examine(ctx, path, earlier)
}

func (c *cache) manifestPath() string { return filepath.Join(c.folder, "manifest") }

func readManifest(path string) (m manifest, err error) {
	file, err := os.Open(path)
	if err != nil {
		return m, err
	}
	defer file.Close()
	const maxBytes = 1<<31 - 1
	var content string
	if err := manifestKind.Read(file, func(r *sealed.Reader) { content = r.Text(maxBytes) }); err != nil {
		return m, err
	} else if err := gob.NewDecoder(strings.NewReader(content)).Decode(&m); err != nil {
		return manifest{}, fmt.Errorf("of another layout: %w", err)
	}
	return m, nil
}

func (c *cache) save(ctx context.Context) error {
	var content strings.Builder
	if err := gob.NewEncoder(&content).Encode(&c.manifest); err != nil {
		return err
	}
	return atomicfile.WritePrivate(ctx, c.manifestPath(), func(to io.Writer) error {
		return manifestKind.Write(to, func(w *sealed.Writer) { w.Text(content.String()) })
	})
}

// checkpoint hears of each new pack's weight. Saving the manifest takes time for every input, so
// the work between saves grows with their number; else a run's time would grow with its square.
func (c *cache) checkpoint(ctx context.Context, weight int) error {
	const weightPerInput = 4 << 10 // takes some 20 times as long to parse as an entry to save
	c.unsaved += weight
	if c.unsaved < weightPerInput*len(c.Entries) {
		return nil
	}
	c.unsaved = 0
	return c.save(ctx)
}

// commit saves any change, then removes the packs that are no longer needed.
func (c *cache) commit(ctx context.Context) error {
	c.forgetUnusedPacks()
	if c.dirty {
		if err := c.save(ctx); err != nil {
			return err
		}
		c.dirty = false
	}
	return c.sweep()
}
