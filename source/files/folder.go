package files

import (
	"io/fs"
	"os"
	"path/filepath"
)

func (l *lister) folder(root string) ([]*File, error) {
	var members []member
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		full := filepath.Join(root, path)
		switch {
		case err != nil && path != "." && matchesAny(l.Exclude, path): // a folder that cannot be listed
			l.skip(full, l.reasonToSkip(path))
			return nil
		case err != nil:
			return explainPath(full, err)
		case entry.IsDir():
			return l.enter(full, path)
		case l.ignores(full):
			return nil
		}
		m := member{path: path}
		if info, err := os.Stat(full); err != nil && l.reasonToSkip(path) == "" {
			return explainPath(full, err)
		} else if err == nil && info.Mode().IsRegular() {
			m.file = onDisk(full, info)
		}
		members = append(members, m)
		return nil
	})
	if err != nil {
		return nil, err
	}
	found, err := l.expandAll(root, members, 0)
	return l.sameKind(found), err
}

// enter returns fs.SkipDir for a folder that holds no input.
func (l *lister) enter(full, path string) error {
	if l.ignores(full) {
		return fs.SkipDir
	} else if reason := l.reasonToSkipFolder(full, path); reason != "" {
		l.skip(full, reason)
		return fs.SkipDir
	}
	return l.ctx.Err()
}
