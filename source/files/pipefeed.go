package files

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"wordburst/source"
)

const pipeName = "standard input"

// A Pipe follows [Options.Stdin] until it ends. It has no positions: what has been
// read cannot be read again.
type Pipe struct {
	options Options
	chunks  chan []byte
	failure error // set before chunks is closed

	cursor *cursor // nil until the format is known
	unread []byte
	grown  time.Time
	begun  bool
	ended  bool
}

// FollowPipe returns a feed of standard input.
func FollowPipe(options Options) *Pipe { return &Pipe{options: options, chunks: make(chan []byte, 8)} }

// Start implements [source.Feed]. A read cannot be cancelled, so one goroutine may outlive ctx.
func (p *Pipe) Start(ctx context.Context, _ source.Positions) (source.Positions, error) {
	p.grown = time.Now()
	go p.read(ctx)
	return source.Positions{}, nil
}

func (p *Pipe) read(ctx context.Context) {
	defer close(p.chunks)
	for buffer := make([]byte, 64<<10); p.failure == nil && ctx.Err() == nil; {
		var n int
		n, p.failure = p.options.stdin().Read(buffer)
		p.chunks <- slices.Clone(buffer[:n])
	}
}

// Streams implements [source.Feed].
func (p *Pipe) Streams(context.Context) ([]source.Stream, error) { return onlyStream(p, &p.begun) }

func onlyStream(stream source.Stream, begun *bool) ([]source.Stream, error) {
	if *begun {
		return nil, io.EOF
	}
	*begun = true
	return []source.Stream{stream}, nil
}

// Name implements [source.Stream].
func (p *Pipe) Name() string { return "-" }

// Next implements [source.Stream]. When ctx ends, it still delivers the whole records that it has read.
func (p *Pipe) Next(ctx context.Context) (source.Delivery, error) {
	if p.ended {
		return source.Delivery{}, p.whyEnded(ctx)
	}
	p.await(ctx)
	for range len(p.chunks) {
		p.receive(<-p.chunks)
	}
	quiet := time.Since(p.grown)
	if p.ended && errors.Is(p.failure, io.EOF) {
		quiet = forever
	} else if ctx.Err() != nil {
		p.ended, quiet = true, max(quiet, settleTime)
	}
	records, err := p.take(ctx, quiet)
	return source.Delivery{Records: records}, err
}

func (p *Pipe) await(ctx context.Context) {
	select {
	case chunk, open := <-p.chunks:
		p.ended = !open
		p.receive(chunk)
	case <-ctx.Done():
	case <-time.After(pollTime):
	}
}

func (p *Pipe) receive(chunk []byte) { p.unread, p.grown = append(p.unread, chunk...), time.Now() }

func (p *Pipe) take(ctx context.Context, quiet time.Duration) (records []source.Arrival, err error) {
	if p.cursor == nil {
		if err := p.begin(ctx, quiet); errors.Is(err, errUndecided) {
			return nil, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", pipeName, err)
		}
	}
	records, p.unread = p.cursor.take(p.unread, quiet)
	return records, nil
}

// begin settles the format for good, so it lets a table show some rows first.
func (p *Pipe) begin(ctx context.Context, quiet time.Duration) (err error) {
	head := p.unread[:min(len(p.unread), source.HeadSize)]
	file := p.options.recognise(pipeName, -1, head, nil)
	if file.Format == nil && file.decoder != nil && !file.decoder.Seeks {
		if quiet < settleTime && len(head) < source.HeadSize {
			return errUndecided
		}
		d, err := p.options.decodingOf(ctx, file, &content{Reader: bufio.NewReaderSize(bytes.NewReader(p.unread), source.HeadSize), head: head})
		if err != nil {
			return err
		} else if !d.needsCopy() {
			file = p.options.recognise(pipeName, -1, head, d)
		}
	}
	file.Format, err = p.options.growingFormat(file, head, quiet)
	if err == nil {
		p.cursor, p.unread = &cursor{file: file, offset: file.Start}, p.unread[file.Start:]
	}
	return err
}

func (p *Pipe) whyEnded(ctx context.Context) error {
	if ctx.Err() != nil {
		return ctx.Err()
	} else if errors.Is(p.failure, io.EOF) {
		return io.EOF
	}
	return fmt.Errorf("%s: %w", pipeName, p.failure)
}
