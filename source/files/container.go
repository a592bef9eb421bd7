package files

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"

	"wordburst/internal/spill"
	"wordburst/source/markup"
)

// A copier holds what the files of one listing share when they are copied.
type copier struct {
	room  atomic.Int64 // the memory left for copies
	ahead sync.Mutex   // held by the one that may decode ahead
}

// A member is a file below a folder or inside a container.
type member struct {
	path string // with slashes, from the folder or container
	file *File  // nil if it is not a regular file
}

func isTar(head []byte) bool {
	if len(head) < 512 || !slices.Contains(head[:512], 0) {
		return false
	}
	_, err := tar.NewReader(bytes.NewReader(head)).Next() // checks the header's sum
	return err == nil || slices.Contains([]string{"ustar\x00", "ustar "}, string(head[257:263]))
}

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

// randomAccess returns the content as a file, copying it unless it is one. A
// container's members are read in the order of their names, not as they are stored.
func (l *lister) randomAccess(f *File, c *content) (*io.SectionReader, error) {
	if f.Path != "" && !c.compressed {
		file, err := os.Open(f.Path)
		l.keep(file)
		f.read.Store(f.Size)
		return io.NewSectionReader(unshrinking{file}, 0, f.Size), err
	}
	if file := redirected(f, c); file != nil {
		return file, nil
	}
	if l.copier.ahead.TryLock() {
		defer l.copier.ahead.Unlock()
		f.aheadBudget.Store(l.memoryShare())
	}
	copied, err := spill.Copy(c, &l.copier.room)
	l.keep(copied)
	f.expanded.Store(0) // its members will count the same bytes
	return io.NewSectionReader(copied, 0, copied.Len()), err
}

func tarMembers(data *io.SectionReader) ([]member, error) {
	var members []member
	links := map[string]string{}
	for archive, end := tar.NewReader(data), int64(0); ; {
		header, err := archive.Next()
		start, _ := data.Seek(0, io.SeekCurrent)
		if errors.Is(err, io.EOF) {
			if start-end >= 512 {
				return resolve(members, links), nil
			}
			err = io.ErrUnexpectedEOF // the closing block is missing
		}
		if err != nil {
			return nil, damaged("tar", start, err)
		}
		name := cleanPath(header.Name)
		if header.PAXRecords["GNU.sparse.major"]+header.PAXRecords["GNU.sparse.size"] != "" {
			header.Typeflag = tar.TypeGNUSparse // its bytes are not stored in one run
		}
		end = start
		switch header.Typeflag {
		case tar.TypeDir, tar.TypeXGlobalHeader:
			continue
		case tar.TypeLink:
			links[name] = cleanPath(header.Linkname)
		case tar.TypeSymlink:
			links[name] = path.Join(path.Dir(name), header.Linkname)
		case tar.TypeReg:
			end += header.Size
			members = append(members, member{name, &File{Size: header.Size, open: func() (io.ReadCloser, error) {
				return section{io.NewSectionReader(data, start, header.Size)}, nil
			}}})
			continue
		}
		members = append(members, member{path: name})
	}
}

// resolve does what unpacking would: the last member of a name replaces the
// others, and a link gives the content of its target.
func resolve(members []member, links map[string]string) (resolved []member) {
	files := map[string]*File{}
	for _, m := range members {
		files[m.path] = m.file
	}
	for name, file := range files {
		for target, hops := name, 0; file == nil && hops < maxNesting; hops++ {
			target = links[target]
			if files[target] != nil {
				file = &File{Size: files[target].Size, open: files[target].open}
			}
		}
		resolved = append(resolved, member{name, file})
	}
	return resolved
}

var (
	errDocument = errors.New("an office document: save it as plain text or CSV, or pipe in a document's text with pandoc -t plain FILE")
	errBook     = errors.New("an EPUB book")
)

func zipMembers(data *io.SectionReader) ([]member, error) {
	archive, err := zip.NewReader(data, data.Size())
	if err != nil {
		if errors.Is(err, zip.ErrFormat) { // its index comes last
			err = io.ErrUnexpectedEOF
		}
		return nil, damaged("zip", data.Size(), err)
	}
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	if slices.ContainsFunc(archive.File, func(entry *zip.File) bool { return entry.Name == markup.EPUBMark }) {
		return nil, errBook
	}
	var members []member
	for _, entry := range archive.File {
		m := member{path: cleanPath(entry.Name)}
		switch {
		case m.path == "mimetype" || m.path == "[Content_Types].xml":
			return nil, errDocument
		case entry.Flags&1 != 0:
			return nil, errors.New("the zip file is encrypted: unpack it first")
		case entry.Mode().IsDir():
			continue
		case entry.Mode()&fs.ModeType == 0:
			m.file = zipFile(entry)
		}
		members = append(members, m)
	}
	return members, nil
}

var zipMethods = map[uint16]string{6: " (Implode)", 9: " (Deflate64)", 12: " (bzip2)", 14: " (LZMA)", 95: " (xz)", 98: " (PPMd)"}

func zipFile(entry *zip.File) *File {
	f := &File{compressed: entry.Method != zip.Store, Size: int64(entry.UncompressedSize64)}
	f.open = func() (io.ReadCloser, error) {
		r, err := entry.Open()
		if errors.Is(err, zip.ErrAlgorithm) {
			err = fmt.Errorf("it is zipped by method %d%s, which is not read: unpack the zip file first with 7z x", entry.Method, zipMethods[entry.Method])
		}
		return readCloser{&decompressor{r, "zip", f}, r}, err
	}
	return f
}

func cleanPath(name string) string { return path.Clean("/" + name)[1:] }
