package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"wordburst/internal/broker"
	"wordburst/source"
	"wordburst/source/jsonl"
)

// A replay sends a topic's posts to it again and again, each pass under new ids
// and after the last in time.
type replay struct {
	topic  *broker.Topic
	posts  []published
	sent   int // the first pass included
	parser source.Parser
}

type published struct {
	broker.Record
	time int64
}

func newReplay(ctx context.Context, topic *broker.Topic) (*replay, error) {
	r := &replay{topic: topic, parser: jsonl.Format.NewParser(source.Options{})}
	spans, err := topic.Spans(ctx)
	for partition, span := range spans {
		err = errors.Join(err, topic.Read(ctx, partition, span, r.keep))
	}
	r.sent = len(r.posts)
	if r.sent == 0 {
		return nil, errors.Join(err, errors.New("the corpus has no dated posts"))
	}
	slices.SortStableFunc(r.posts, func(a, b published) int { return cmp.Compare(a.time, b.time) })
	return r, err
}

func (r *replay) keep(batch broker.Fetched) error {
	var post source.Post
	for _, record := range batch.Records {
		r.parser.Parse(record.Value, &post)
		if post.Time == source.NoTime {
			return errors.New("the corpus must have a time for every post")
		}
		r.posts = append(r.posts, published{record, post.Time})
	}
	return nil
}

// sendUpTo sends posts until the topic holds total.
func (r *replay) sendUpTo(ctx context.Context, total int) error {
	for r.sent < total {
		var messages []broker.Message
		for ; r.sent < total && len(messages) < 10_000; r.sent++ {
			messages = append(messages, r.message(r.sent/len(r.posts), r.posts[r.sent%len(r.posts)]))
		}
		if err := r.topic.Write(ctx, messages...); err != nil {
			return err
		}
	}
	return nil
}

func (r *replay) message(pass int, original published) broker.Message {
	var post source.Post
	r.parser.Parse(original.Value, &post)
	rename := func(id []byte) []byte {
		if len(id) == 0 {
			return nil
		}
		return fmt.Appendf(nil, "%d.%s", pass, id)
	}
	post.ID, post.Thread = rename(post.ID), rename(post.Thread)
	for i, parent := range post.Parents {
		post.Parents[i] = rename(parent)
	}
	post.Time += int64(pass) * (r.posts[len(r.posts)-1].time - r.posts[0].time + 1)
	return broker.Message{Key: original.Key, Value: jsonl.Append(nil, &post)}
}
