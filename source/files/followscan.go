package files

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"wordburst/source"
)

// scan queues the files that have changed, and lets positions follow renamed files.
func (f *Follower) scan(ctx context.Context) error {
	entries, err := f.list()
	if err == nil {
		entries, err = f.unpack(ctx, entries)
	}
	if err != nil {
		return err
	}
	changed, strays := f.compare(entries)
	var known, fresh []entry
	for _, e := range changed {
		p, isKnown := f.positions[e.name]
		holds, err := f.holds(ctx, e, p)
		switch {
		case err != nil:
			return err
		case !holds:
			strays, fresh = append(strays, e.name), append(fresh, e)
		case isKnown:
			known = append(known, e)
		default:
			fresh = append(fresh, e)
		}
	}
	return f.rehome(ctx, strays, known, fresh)
}

// compare returns the entries worth opening, and the positions whose files are gone.
func (f *Follower) compare(entries []entry) (changed []entry, gone []string) {
	listed := make(map[string]bool, len(entries))
	for _, e := range entries {
		listed[e.name] = true
		if e.fault != nil {
			f.skip(e, e.fault.Error())
		} else if f.looked[e.name].isStale(e) {
			changed = append(changed, e)
		}
	}
	maps.DeleteFunc(f.looked, func(name string, l look) bool {
		if !listed[name] {
			f.refused.Delete(l.path)
		}
		return !listed[name]
	})
	for name := range f.positions {
		if !listed[name] {
			gone = append(gone, name)
		}
	}
	return changed, gone
}

// rehome gives each fresh file the position of the file that it used to be, if any.
// What is left of older files is read before new ones.
func (f *Follower) rehome(ctx context.Context, strays []string, known, fresh []entry) error {
	moves := source.Positions{}
	for _, name := range strays {
		moves[name] = source.Position{Gone: true}
	}
	var renamed, unknown []entry
	for _, e := range fresh {
		switch former, err := f.formerName(ctx, e, strays); {
		case err != nil:
			return err
		case former != "":
			f.Log.Info("following a file that was rotated", "file", e.path, "was", former)
			moves[e.name], renamed = f.positions[former], append(renamed, e)
		default:
			unknown = append(unknown, e)
		}
	}
	for name, to := range moves {
		if _, stillThere := f.looked[name]; stillThere && to.Gone {
			f.Log.Info("a file was truncated or replaced, and is read from its start", "file", name)
		}
		f.move(name, to)
	}
	f.survey(ctx, unknown)
	f.enqueue(slices.Concat(renamed, known, unknown))
	return nil
}

// formerName finds the file of which e is the new name, or a copy made to rotate it.
func (f *Follower) formerName(ctx context.Context, e entry, strays []string) (string, error) {
	if e.delivered {
		return "", nil
	}
	candidates := slices.Clone(strays)
	bare := packedName.ReplaceAllString(e.name, "")
	if i := strings.LastIndexAny(bare, ".-"); i > 0 {
		candidates = append(candidates, bare[:i])
	}
	for _, name := range candidates {
		if p := f.positions[name]; name != e.name && e.couldHold(p) {
			if holds, err := f.holds(ctx, e, p); holds || err != nil {
				return name, err
			}
		}
	}
	return "", nil
}

// couldHold saves opening each new message of a news spool once for each that has expired.
func (e entry) couldHold(p source.Position) bool {
	return p.Offset > 0 && (p.Offset == e.size || p.Offset < e.size && p.Format != singleFormat)
}

// holds reports whether the file has what was read up to a position.
func (f *Follower) holds(ctx context.Context, e entry, p source.Position) (bool, error) {
	if p.Offset == 0 {
		return true, nil
	} else if end := f.packings[e.name].end; e.copied && p.Offset == end.Offset {
		return p.Mark == end.Mark, nil
	}
	file, err := f.open(ctx, e)
	if err != nil {
		return false, err
	}
	defer file.Close()
	mark, err := markOf(file, p.Offset)
	return mark == p.Mark, err
}

// markOf hashes the first and last bytes before offset. It is 0 if there are none, or the file is shorter.
func markOf(file io.ReaderAt, offset int64) (uint64, error) {
	n := min(offset, 2<<10)
	sample := make([]byte, 2*n)
	_, firstErr := file.ReadAt(sample[:n], 0)
	_, lastErr := file.ReadAt(sample[n:], offset-n)
	if err := errors.Join(firstErr, lastErr); errors.Is(err, io.EOF) || offset == 0 {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return xxhash.Sum64(binary.AppendVarint(sample, offset)), nil
}
