package live_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"testing"
	"time"

	"wordburst/internal/live"
	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/lane"
	"wordburst/pipeline/recur"
	"wordburst/source"
	"wordburst/source/jsonl"
)

// A scripted stream delivers its posts a few at a time.
type scripted struct {
	name  string
	posts []string
	step  int
	pause time.Duration
	next  int
}

func (s *scripted) Name() string { return s.name }

func (s *scripted) Next(context.Context) (d source.Delivery, err error) {
	time.Sleep(s.pause)
	if s.next == len(s.posts) {
		return d, io.EOF
	}
	for end := min(s.next+s.step, len(s.posts)); s.next < end; s.next++ {
		d.Records = append(d.Records, source.Arrival{Offset: int64(s.next), Data: []byte(s.posts[s.next]), Format: jsonl.Format})
	}
	d.Moves, d.Backlog = source.Positions{s.name: {Offset: int64(s.next)}}, int64(len(s.posts)-s.next)
	return d, nil
}

// An idle stream answers once, with nothing, and then waits.
type idle struct{ asked bool }

func (*idle) Name() string { return "idle" }

func (s *idle) Next(ctx context.Context) (source.Delivery, error) {
	if s.asked {
		<-ctx.Done()
	}
	s.asked = true
	return source.Delivery{}, ctx.Err()
}

type fixedFeed struct{ streams []source.Stream }

func (*fixedFeed) Start(context.Context, source.Positions) (source.Positions, error) {
	return source.Positions{}, nil
}

func (f *fixedFeed) Streams(context.Context) (streams []source.Stream, err error) {
	streams, f.streams = f.streams, nil
	if streams == nil {
		return nil, io.EOF
	}
	return streams, nil
}

// daily is one thread with a post on each of 100 days, each with a word of its own.
func daily(thread string) (posts []string) {
	for day := range 100 {
		when := time.Date(2020, 1, 1+day, 0, 0, 0, 0, time.UTC).Format(time.RFC3339)
		posts = append(posts, fmt.Sprintf(`{"id":"%s%d","thread":"%[1]s","time":"%[3]s","text":"%[1]s %[1]s%[4]c%[5]c"}`, thread, day, when, 'a'+day/26, 'a'+day%26))
	}
	return posts
}

// runUntil runs a watcher until it has read so many posts, and returns its last result.
func runUntil(t *testing.T, posts int64, streams ...source.Stream) (last *live.Result) {
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	folder, err := checkpoint.OpenFolder(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	w, err := live.Open(ctx, live.Config{
		Feed: &fixedFeed{streams}, Store: folder, CheckpointEvery: time.Hour, PublishEvery: 5 * time.Millisecond, Log: slog.New(slog.DiscardHandler),
		Lane: lane.Settings{Text: recur.Settings{Collation: "threads"}, Idle: 14 * 24 * time.Hour, OpenWords: 1 << 20, Remember: 1000, Vocabulary: 150},
		Publish: func(_ context.Context, r *live.Result) error {
			last = r
			if r.Counts.PostsRead == posts {
				stop()
			}
			return nil
		},
	})
	if err == nil {
		err = w.Run(ctx)
	}
	if err != nil {
		t.Fatal(err)
	}
	return last
}

func TestAFastPartitionClosesNoOthersThreads(t *testing.T) {
	late := append([]string{`{"id":"z","thread":"fast","time":"2099-01-01T00:00:00Z","text":"fast"}`}, daily("fast")...)
	r := runUntil(t, 201, &scripted{name: "0", posts: late, step: 1000}, &scripted{name: "1", posts: daily("slow"), step: 10, pause: 3 * time.Millisecond}, &idle{})
	if r.Counts.PostsRead != 201 || r.Counts.Threads != 2 || r.Positions["0"].Offset != 101 || r.Positions["1"].Offset != 100 {
		t.Errorf("counts %+v at %v", r.Counts, r.Positions)
	}
	// The vocabulary passes its bound, so the dictionary was replaced under posts already parsed.
	if w := r.Summary.Words[0]; r.Summary.Distinct != 202 || w.Text != "fast" || w.Count != 101 {
		t.Errorf("of %d words, the first is %+v", r.Summary.Distinct, w)
	}
}
