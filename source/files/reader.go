package files

import (
	"context"
	"errors"
	"fmt"
	"io"

	"wordburst/source"
	"wordburst/source/text"
)

const (
	batchBytes = 512 << 10
	// A separator may straddle the place where an oversize post is being skipped.
	skipOverlap = 64 << 10
)

// A Reader is a [source.Source] of files. Small files share a batch, and all the
// records that only the end of a file cuts come in its last one.
type Reader struct {
	options  Options
	listing  context.Context // objects are fetched ahead under it, for later readers too
	hasPosts bool
	queue    []*File
	current  *cursor
	ahead    []*ahead // of the first files in the queue
}

// A cursor is a place in one open file.
type cursor struct {
	file     *File
	close    func()
	decoded  io.Reader
	cutter   text.Cutter
	offset   int64  // of rest
	rest     []byte // read, but not yet a whole record
	atEOF    bool
	skipping bool // rest is the middle of an oversize post
}

// HasPosts implements [source.Source].
func (r *Reader) HasPosts() bool { return r.hasPosts }

// Next implements [source.Source].
func (r *Reader) Next(ctx context.Context, batch *source.Batch) (err error) {
	if len(r.queue) > 0 && r.queue[0].Kind == Summary {
		return fmt.Errorf("%s is a summary, which holds no text", r.queue[0].Name)
	}
	if cap(batch.Buffer) != batchBytes {
		batch.Buffer = make([]byte, batchBytes)
	}
	batch.Records = batch.Records[:0]
	for free := batch.Buffer; len(free) > batchBytes/4 && len(r.queue) > 0; {
		if r.current == nil {
			r.current, err = r.openNext(ctx)
		}
		if err == nil {
			free, err = r.current.fill(batch, free)
		}
		if err != nil {
			return explainPath(r.queue[0].Name, err)
		} else if !r.current.atEOF {
			return nil
		}
		r.current.close()
		r.current, r.queue, r.ahead = nil, r.queue[1:], r.ahead[min(1, len(r.ahead)):]
	}
	if len(batch.Records) == 0 {
		return io.EOF
	}
	return nil
}

// Close closes the files being read, and waits for their goroutines.
func (r *Reader) Close() {
	if r.current != nil {
		r.current.close()
	}
	for _, a := range r.ahead {
		a.stop()
	}
	r.current, r.ahead = nil, nil
}

func (r *Reader) openNext(ctx context.Context) (*cursor, error) {
	r.queue[0].aheadBudget.Store(r.options.memoryShare())
	r.lookAhead(ctx)
	if object := r.queue[0].remote; object != nil {
		object.fetchAhead(r.listing, window(r.options.memoryShare()))
	}
	if len(r.ahead) == 0 {
		return r.open(ctx, r.queue[0])
	} else if err := <-r.ahead[0].opened; err != nil {
		return nil, err
	}
	return r.ahead[0].cursor, nil
}

func (r *Reader) open(ctx context.Context, f *File) (*cursor, error) {
	c, err := f.content(ctx)
	if err != nil {
		return nil, err
	} else if f.decoder != nil {
		return r.options.openDecoded(ctx, f, c)
	}
	mark, from := text.ByteOrderMark(c.head)
	if mark == 0 && f.Format == nil { // posts name their own charsets
		from = r.options.Encoding
	}
	_, _ = c.Discard(mark)
	f.recoded = from != nil
	cur := &cursor{file: f, close: c.close, offset: max(int64(mark), f.Start)}
	cur.decoded = text.Decode(c.Reader, from, int64(mark), r.options.Lossy || f.Format != nil)
	if f.Start <= int64(mark) {
		return cur, nil
	}
	if file, ok := c.raw.(io.Seeker); ok && !c.compressed && from == nil {
		c.Reset(stored{ctx, c.raw.(io.ReadCloser), &f.read})
		_, err = file.Seek(f.Start-1, io.SeekStart)
		f.read.Store(f.Start - 1)
	} else {
		_, err = io.CopyN(io.Discard, cur.decoded, f.Start-1-int64(mark))
	}
	if err == nil {
		err = cur.resume()
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return cur, nil
}

// resume shows the cutter the byte before the start, which tells it whether a line goes on.
func (c *cursor) resume() error {
	before := make([]byte, 1)
	_, err := io.ReadFull(c.decoded, before)
	c.cutter.Cut(before, true)
	return err
}

// fill reads into free until it has added a record or met the end of the file,
// and returns what is left of free. A record that does not fit gets its own memory.
func (c *cursor) fill(batch *source.Batch, free []byte) ([]byte, error) {
	for records := len(batch.Records); len(batch.Records) == records && !c.atEOF; {
		if len(c.rest) > len(free)/2 {
			free = make([]byte, min(4*len(c.rest), source.MaxPost+batchBytes))
		}
		n := copy(free, c.rest)
		more, err := readFull(c.decoded, free[n:])
		n, c.atEOF = n+more, errors.Is(err, io.EOF)
		if err != nil && !c.atEOF {
			return nil, err
		}
		c.rest = append(c.rest[:0], c.cut(batch, free[:n])...)
		if len(batch.Records) > records {
			free = free[n:]
		}
	}
	return free, nil
}

// cut adds the whole records of data to the batch, and returns the rest.
func (c *cursor) cut(batch *source.Batch, data []byte) []byte {
	for len(data) > 0 {
		record := source.Record{File: c.file.Name, Offset: c.offset, Format: c.file.Format, Tokenised: c.file.Tokenised, Recoded: c.file.recoded}
		var n int
		if record.Format == nil {
			n, record.Unfinished = c.cutter.Cut(data, c.atEOF)
		} else {
			n = record.Format.Cut(data, c.atEOF)
		}
		endless := n == 0 && len(data) >= source.MaxPost+batchBytes
		if endless {
			n = len(data) - skipOverlap
		} else if n == 0 {
			break
		}
		record.TooLarge = record.Format != nil && n > source.MaxPost
		if !record.TooLarge {
			record.Data = data[:n]
		}
		if !c.skipping {
			batch.Records = append(batch.Records, record)
		}
		c.skipping, c.offset, data = endless, c.offset+int64(n), data[n:]
	}
	return data
}
