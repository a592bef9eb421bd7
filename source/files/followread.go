package files

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"

	"wordburst/source"
)

// readNext adds to a delivery some records of the first file in the queue, and says how many bytes it read.
func (f *Follower) readNext(ctx context.Context, delivery *source.Delivery) (int64, error) {
	e := f.queue[0]
	before := f.unread(e)
	records, more, err := f.read(ctx, e)
	f.backlog -= before
	if more {
		f.backlog += f.unread(e)
	} else {
		f.queue = f.queue[1:]
	}
	if errors.Is(err, errMoved) { // the next scan will find it
		f.scanned, err = false, nil
	}
	for i := range records {
		records[i].Part = e.name
	}
	delivery.Records = append(delivery.Records, records...)
	return max(1<<10, before-f.unread(e)), err
}

func (f *Follower) read(ctx context.Context, e entry) (records []source.Arrival, more bool, err error) {
	p, known := f.positions[e.name]
	if e.neighbour && !known {
		f.skip(e, "it lies beside the file named, and was never that file")
		return nil, false, nil
	}
	if e.copied && known && p.Offset == e.size {
		f.finish(e)
		return nil, false, nil
	}
	file, err := f.open(ctx, e)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	c, err := f.cursorAt(file, e, p)
	if c == nil {
		return nil, false, err
	}
	records, more, err = f.readRecords(file, e, c)
	if err == nil && c.offset > p.Offset {
		err = f.advance(file, e, p, c)
	}
	if err != nil {
		delete(f.looked, e.name)
		return nil, false, err
	}
	return records, more, nil
}

// cursorAt returns nil for a file that is not to be read, or not yet.
func (f *Follower) cursorAt(file view, e entry, p source.Position) (c *cursor, err error) {
	format := f.formatNamed(p.Format)
	if p.Offset == 0 || format == nil { // a decoder's format may have learnt more of the file since
		format, err = f.recogniseEntry(file, e)
	}
	switch {
	case errors.Is(err, errUndecided):
		f.finish(e, settleTime, giveUpTime)
	case err != nil && f.isFolder:
		f.skip(e, err.Error())
	case err != nil:
		return nil, explainPath(e.path, err)
	default:
		c = &cursor{file: &File{Name: e.path, Format: format}, offset: p.Offset, skipping: p.Skipping}
		if e.decoding != nil {
			c.offset = max(c.offset, e.decoding.start)
		}
	}
	return c, nil
}

func (f *Follower) recogniseEntry(file view, e entry) (source.Format, error) {
	head, err := readAt(file, 0, min(e.size, source.HeadSize))
	if err != nil {
		return nil, err
	}
	found := f.recognise(e.path, e.size, head, e.decoding)
	format, err := f.growingFormat(found, head, f.quiet(e))
	if !f.isFolder || e.delivered || errors.Is(err, errUndecided) || isPacked(head) {
		return format, err
	}
	if found.guessed && f.hasSurePosts && len(f.Include) == 0 {
		found.foreign = companion
	}
	if found.Kind == Posts { // it may have been too short to tell at the survey
		f.settleKind([]*File{found})
	}
	if reason := f.reasonToSkipContent(found, f.mainKindFor(found), false); reason != "" {
		return nil, errors.New(reason)
	}
	return format, err
}

// mainKindFor takes a folder that holds only notes, or a Maildir, to be waiting for its posts. A log is no note.
func (f *Follower) mainKindFor(file *File) Kind {
	isNote := !file.isData() && filepath.Ext(file.Name) != ".log" && !f.Force
	if isNote && !f.hasData || isMaildir(filepath.Dir(file.Name), isFolderOnDisk) {
		return Posts
	}
	return cmp.Or(f.main, Text)
}

// readRecords reads ever more, until it has a whole record or the file's end.
func (f *Follower) readRecords(file view, e entry, c *cursor) (records []source.Arrival, more bool, err error) {
	for start, size := c.offset, cmp.Or(f.readBytes, batchBytes); ; size = min(4*size, source.MaxPost+batchBytes) {
		data, err := readAt(file, start, min(size, max(0, e.size-start)))
		if err != nil {
			return nil, false, err
		}
		if int64(len(data)) < size || start+size == e.size {
			records, rest := c.take(data, f.quiet(e))
			f.finish(e)
			if len(rest) > 0 {
				f.finish(e, patienceFor(c.file.Format, rest))
			}
			return records, false, nil
		}
		records, _ = c.take(data, 0)
		if c.offset > start {
			f.readBytes = min(batchBytes, batchRecords*(c.offset-start)/int64(max(len(records), 1)))
			return records, true, nil
		}
	}
}

// advance moves the position, unless the file was replaced under the read.
func (f *Follower) advance(file view, e entry, from source.Position, c *cursor) error {
	mark, markErr := markOf(file, c.offset)
	former, formerErr := markOf(file, from.Offset)
	if err := errors.Join(markErr, formerErr); err != nil {
		return err
	} else if mark == 0 || former != from.Mark {
		return errMoved
	}
	f.move(e.name, source.Position{Offset: c.offset, Format: c.file.Format.Name(), Mark: mark, Skipping: c.skipping})
	return nil
}

func readAt(file view, offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	n, err := file.ReadAt(data, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data[:n], err
}
