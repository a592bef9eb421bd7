package files

import (
	"os"
	"path/filepath"
	"regexp"
)

// maildirFile matches a message, whose folder and flags change when it is read.
var maildirFile = regexp.MustCompile(`^(.*/)?(?:new|cur)/([^/:;!]+)[^/]*$`)

// isMaildir asks for two of a Maildir's three folders, since a copy may lack an empty one.
func isMaildir(folder string, exists func(path string) bool) bool {
	has := func(name string) bool { return exists(filepath.Join(folder, name)) }
	if has("new") {
		return has("cur") || has("tmp")
	}
	return has("cur") && has("tmp")
}

func isFolderOnDisk(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// messageFolders hold files of one message each. They may lie in a tar or zip.
type messageFolders map[string]bool

func messageFoldersOf(found []*File) messageFolders {
	folders := messageFolders{}
	for _, f := range found {
		if f.formatName() == singleFormat {
			folders[filepath.Dir(f.Name)] = true
		}
	}
	return folders
}

// isUndelivered reports whether f is a message in a Maildir's tmp.
func (m messageFolders) isUndelivered(f *File) bool {
	folder := filepath.Dir(f.Name)
	return f.formatName() == singleFormat && filepath.Base(folder) == "tmp" &&
		isMaildir(filepath.Dir(folder), func(path string) bool { return m[path] })
}
