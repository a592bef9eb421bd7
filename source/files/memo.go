package files

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"wordburst/source"
	"wordburst/source/markup"
)

// A Memo holds what earlier listings found in each file on disk or object, by its name.
// It is good only for the [Options] that it was made under.
type Memo map[string]Findings

// Findings are what one file held while it had a stamp.
type Findings struct {
	Stamp   string
	Files   []Found // the file itself, or its members
	Skipped []Skipped
}

// Found is a [File] as it is stored in a [Memo].
type Found struct {
	Name, Format, Foreign string
	Size                  int64
	Kind                  Kind
	Empty, Ours           bool

	Decoder, Layout    string
	Tokenised, Guessed bool
}

// top expands a file that is in no container.
func (l *lister) top(f *File) ([]*File, error) {
	switch {
	case l.Memo == nil:
		return l.expand(f, 0)
	case f.remote != nil && f.remote.Version == "":
		return nil, fmt.Errorf("%s has no ETag or date, so a job cannot tell whether it has changed: download it to a file", f.Name)
	case f.Path == "" && f.remote == nil:
		return nil, fmt.Errorf("%s can be read only once, and a job reads its inputs again: save it to a file", f.Name)
	}
	f.freeze()
	var found []*File
	var err error
	findings := l.Memo[f.Name]
	if f.stamp != "" && f.stamp == findings.Stamp {
		found, f.recalled = l.recall(f, findings.Files), true
	} else {
		found, findings, err = l.survey(f)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.memo[f.Name], l.skipped = findings, append(l.skipped, findings.Skipped...)
	return found, err
}

// freeze stamps a file, and hides whatever is appended to it from now on.
func (f *File) freeze() {
	if f.remote != nil { // every read of it checks the version
		f.holder, f.stamp = f, fmt.Sprint(f.Size, " ", f.remote.Version)
		return
	}
	f.holder, f.stamp = f, stampOf(f.Path, f.Size)
	f.open = func() (io.ReadCloser, error) {
		file, err := os.Open(f.Path)
		if err != nil {
			return nil, err
		}
		return struct {
			*io.SectionReader
			io.Closer
		}{io.NewSectionReader(unshrinking{file}, 0, f.Size), file}, nil
	}
}

func (l *lister) survey(f *File) ([]*File, Findings, error) {
	inner := &lister{Options: l.Options, ctx: l.ctx, copier: l.copier}
	found, err := inner.expand(f, 0)
	for _, closer := range inner.closers {
		l.keep(closer)
	}
	findings := Findings{Stamp: f.stamp, Skipped: inner.skipped}
	for _, m := range found {
		m.holder = f
		findings.Files = append(findings.Files, Found{m.Name, m.formatName(), m.foreign, m.Size, m.Kind, m.empty, m.ours, m.decoderName(), m.layout, m.Tokenised, m.guessed})
	}
	return found, findings, err
}

// recall rebuilds the files of f without opening it, until a member is read.
func (l *lister) recall(f *File, stored []Found) (found []*File) {
	members := sync.OnceValues(func() ([]*File, error) {
		members, _, err := l.survey(f)
		return members, err
	})
	for i, s := range stored {
		m := f
		if s.Name != f.Name {
			m = &File{Name: s.Name, Size: s.Size, holder: f, open: func() (io.ReadCloser, error) {
				if all, err := members(); err != nil {
					return nil, err
				} else if len(all) == len(stored) {
					return all[i].open()
				}
				return nil, source.ErrChanged
			}}
		}
		m.Kind, m.foreign, m.empty, m.ours = s.Kind, s.Foreign, s.Empty, s.Ours
		if i := slices.IndexFunc(l.formats(), func(format source.Format) bool { return format.Name() == s.Format }); i >= 0 {
			m.Format = l.formats()[i]
		}
		m.layout, m.Tokenised, m.guessed = s.Layout, s.Tokenised, s.Guessed
		decoders := append(slices.Clip(l.decoders()), markup.EPUB)
		if i := slices.IndexFunc(decoders, func(d *source.Decoder) bool { return d.Name == s.Decoder }); i >= 0 {
			m.decoder = decoders[i]
		}
		found = append(found, m)
	}
	return found
}

func (f *File) formatName() string {
	if f.Format == nil {
		return ""
	}
	return f.Format.Name()
}

func (f *File) decoderName() string {
	if f.decoder == nil {
		return ""
	}
	return f.decoder.Name
}
