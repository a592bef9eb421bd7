package kafka

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"wordburst/internal/broker"
	"wordburst/source"
)

// A Mirror is a copy on disk of a topic's records, which outlasts retention. It
// holds them raw, so it suits any settings. Nothing can rebuild it: it is no cache.
type Mirror struct {
	// Files only ever grow, and are in the format that [Format] reads.
	Files []string
	// Ends holds each partition's first offset that is not in the files.
	Ends []int64
	// Fetched counts the records that the last update added.
	Fetched int64
}

// Format reads a [Mirror]'s files. It takes what [NewConverter] does.
func Format(inputFormat string) source.Format { return newFormat(inputFormat) }

// UpdateMirror adds to the mirror in folder what is new in the topic: all of it,
// or after any failure none. Only one process at a time may use a folder.
func UpdateMirror(ctx context.Context, folder string, topic *broker.Topic, options Options) (*Mirror, error) {
	u := &update{folder: folder, topic: topic}
	defer u.close()
	if err := u.open(ctx); err != nil {
		return nil, err
	} else if err := u.checkSameTopic(ctx); err != nil {
		return nil, u.explain(err)
	} else if err := u.fetch(ctx, options); err != nil {
		return nil, u.explain(err)
	}
	return &Mirror{Files: []string{u.posts.Name(), u.texts.Name()}, Ends: u.Ends, Fetched: u.fetched}, u.commit(ctx)
}

type update struct {
	manifest
	folder       string
	topic        *broker.Topic
	posts, texts *log
	fetched      int64
}

func (u *update) open(ctx context.Context) (err error) {
	if err := os.MkdirAll(u.folder, 0o700); err != nil {
		return err
	} else if err := u.load(ctx, u.folder); err != nil {
		return err
	}
	u.posts, err = openLog(filepath.Join(u.folder, postsLog), &u.Posts)
	if err == nil {
		u.texts, err = openLog(filepath.Join(u.folder, textsLog), &u.Texts)
	}
	return err
}

func (u *update) checkSameTopic(ctx context.Context) error {
	for partition, last := range u.Last {
		if err := last.check(ctx, u.topic, partition); err != nil {
			return err
		}
	}
	return nil
}

func (u *update) fetch(ctx context.Context, options Options) error {
	options.Start, options.InputFormat = u.Ends, ""
	src, err := Open(ctx, u.topic, options)
	if err != nil {
		return err
	}
	defer src.Close()
	u.Ends = src.Ends()
	for batch := new(source.Batch); err == nil; {
		err = src.Next(ctx, batch)
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
			return nil
		}
		if err == nil {
			u.store(batch.Records, src.converter.plainFile)
		}
	}
	return err
}

func (u *update) store(records []source.Record, plainFile string) {
	for _, record := range records {
		if record.File == plainFile {
			u.texts.add(record.Data)
		} else {
			u.posts.add(record.Data)
		}
	}
	last := records[len(records)-1]
	f, _ := parseFrame(last.Data)
	u.Last[int(f.partition)], u.fetched = markOf(last), u.fetched+int64(len(records))
}

func (u *update) explain(err error) error {
	if errors.Is(err, errReplaced) || errors.Is(err, broker.ErrBeyondEnd) || errors.Is(err, broker.ErrNoPartition) {
		return fmt.Errorf("%w; %s holds the old topic's posts: move it away to start afresh", err, u.folder)
	}
	return err
}

func (u *update) commit(ctx context.Context) error {
	if err := errors.Join(u.posts.sync(), u.texts.sync()); err != nil {
		return fmt.Errorf("cannot store the topic's records: %w", err)
	}
	return u.save(ctx, u.folder)
}

func (u *update) close() {
	for _, l := range []*log{u.posts, u.texts} {
		if l != nil {
			l.Close()
		}
	}
}
