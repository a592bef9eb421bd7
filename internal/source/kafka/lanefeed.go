package kafka

import (
	"context"
	"io"

	"wordburst/source"
)

// A laneFeed follows one partition.
type laneFeed struct {
	stream *partition
	begun  bool
}

// Only returns a feed of one partition, whose first run begins at start. Before
// any records count as lost to retention, an error from beforeLoss can end the run instead.
func (f *Feed) Only(number int, start int64, beforeLoss func(ctx context.Context, offset int64) error) source.Feed {
	return &laneFeed{stream: &partition{feed: f, number: number, next: start, beforeLoss: beforeLoss}}
}

func (l *laneFeed) Start(ctx context.Context, saved source.Positions) (source.Positions, error) {
	p := l.stream
	from, known := saved[p.Name()]
	if !known {
		from.Offset = p.next
	}
	if err := p.resume(ctx, from); err != nil {
		return nil, err
	}
	span, err := p.feed.Topic.Span(ctx, p.number)
	p.end = span.End
	return source.Positions{p.Name(): p.position()}, err
}

func (l *laneFeed) Streams(context.Context) ([]source.Stream, error) {
	if l.begun {
		return nil, io.EOF
	}
	l.begun = true
	return []source.Stream{l.stream}, nil
}
