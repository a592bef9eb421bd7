package files

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// errMoved means that a file was renamed or removed while it was being looked at.
var errMoved = errors.New("a file has moved")

// An entry is a file as it was listed.
type entry struct {
	name, path       string // name is the key of its position
	size             int64
	modified, listed time.Time
	delivered        bool      // into a Maildir
	neighbour        bool      // of the file named, and read only if it is that file, rotated
	copied           bool      // it is read from a decompressed or decoded copy, whose size it has
	complete         bool      // so its last record is
	fault            error     // why there is no such copy
	decoding         *decoding // nil unless it needs a decoder
}

func (f *Follower) list() (entries []entry, err error) {
	if f.isFolder {
		entries, err = f.listFolder()
	} else {
		entries, err = f.listNeighbours()
	}
	slices.SortFunc(entries, func(a, b entry) int { return compareNaturally(a.name, b.name) })
	return slices.CompactFunc(entries, func(a, b entry) bool { return a.name == b.name }), err
}

func (f *Follower) listFolder() (entries []entry, err error) {
	maildirs := map[string]bool{}
	var skipped []Skipped
	err = fs.WalkDir(os.DirFS(f.Path), ".", func(member string, d fs.DirEntry, err error) error {
		e := entry{name: member, path: filepath.Join(f.Path, member)}
		switch {
		case err != nil && member == ".":
			return explainPath(e.path, err)
		case err != nil:
			return explainChange(e.path, err)
		case d.IsDir() && member != "." && matchesAny(f.Exclude, member):
			skipped = append(skipped, Skipped{e.path, f.reasonToSkip(member)})
			return fs.SkipDir
		case d.IsDir() && f.reasonToSkipFolder(e.path, member) != "":
			skipped = append(skipped, Skipped{e.path, f.reasonToSkipFolder(e.path, member)})
			return fs.SkipDir
		case d.IsDir():
			maildirs[member] = isMaildir(e.path, isFolderOnDisk)
			return nil
		case f.reasonToSkip(member) != "":
			skipped = append(skipped, Skipped{e.path, f.reasonToSkip(member)})
			return nil
		case path.Base(path.Dir(member)) == "tmp" && maildirs[path.Dir(path.Dir(member))]:
			skipped = append(skipped, Skipped{e.path, undelivered})
			return nil
		}
		if parts := maildirFile.FindStringSubmatch(member); parts != nil && maildirs[path.Clean(parts[1])] {
			e.name, e.delivered = path.Join(parts[1], "cur", parts[2]), true
		}
		entries, err = appendEntry(entries, e, d)
		return err
	})
	f.skipped.Store(&skipped)
	return entries, err
}

// listNeighbours lists the file, and those into which it may have been rotated.
func (f *Follower) listNeighbours() (entries []entry, err error) {
	folder, name := filepath.Dir(f.Path), filepath.Base(f.Path)
	all, err := os.ReadDir(folder)
	if err != nil {
		return nil, explainPath(folder, err)
	}
	for _, d := range all {
		if err == nil && mayBeRotationOf(name, d.Name()) {
			entries, err = appendEntry(entries, entry{name: d.Name(), path: filepath.Join(folder, d.Name()), neighbour: d.Name() != name}, d)
		}
	}
	return entries, err
}

// mayBeRotationOf takes posts.jsonl.1 and posts-2026.jsonl for posts.jsonl.
func mayBeRotationOf(name, other string) bool {
	return strings.HasPrefix(other, strings.TrimSuffix(name, path.Ext(name)))
}

func appendEntry(entries []entry, e entry, d fs.DirEntry) ([]entry, error) {
	info, err := os.Stat(e.path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && d.Type() == fs.ModeSymlink:
	case err != nil:
		return entries, explainChange(e.path, err)
	case info.Mode().IsRegular():
		e.size, e.modified, e.listed = info.Size(), info.ModTime(), time.Now()
		entries = append(entries, e)
	}
	return entries, nil
}

func explainChange(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errMoved
	}
	return explainPath(path, err)
}
