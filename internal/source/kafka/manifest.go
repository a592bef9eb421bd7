package kafka

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"wordburst/internal/atomicfile"
	"wordburst/internal/sealed"
)

// The files of a mirror's folder.
const (
	manifestFile = "offsets"
	postsLog     = "posts.log"
	textsLog     = "texts.log"
)

var manifestKind = sealed.Kind{Magic: "wordburst topic mirror\x00", Version: 1}

// A manifest says how much of a mirror's logs counts. Replacing it commits an update.
type manifest struct {
	Ends  []int64      `json:"ends"`
	Last  map[int]mark `json:"last"` // by partition
	Posts extent       `json:"posts"`
	Texts extent       `json:"texts"`
}

// load starts a new mirror by saving its manifest, so that logs without one are damage.
func (m *manifest) load(ctx context.Context, folder string) error {
	m.Last = map[int]mark{}
	path := filepath.Join(folder, manifestFile)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		if exists(filepath.Join(folder, postsLog)) || exists(filepath.Join(folder, textsLog)) {
			return damaged(path, "it is missing")
		}
		return m.save(ctx, folder)
	} else if err != nil {
		return err
	}
	defer file.Close()
	err = manifestKind.Read(file, func(r *sealed.Reader) { r.JSON(m) })
	if errors.Is(err, sealed.ErrNewer) {
		return fmt.Errorf("%s was %w", path, err)
	} else if err != nil {
		return damaged(path, "its checksum is wrong")
	}
	return nil
}

func (m *manifest) save(ctx context.Context, folder string) error {
	return atomicfile.Write(ctx, filepath.Join(folder, manifestFile), func(to io.Writer) error {
		return manifestKind.Write(to, func(w *sealed.Writer) { w.JSON(m) })
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func damaged(path, how string) error {
	return fmt.Errorf("%s is %w (%s), and the topic may no longer have what it held: restore %s from a backup, or remove it to start again from what the topic has",
		path, sealed.ErrDamaged, how, filepath.Dir(path))
}
