package publish

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"wordburst/internal/broker"
	"wordburst/pipeline/collate"
)

// writeBytes gives each of several partitions a full batch.
const writeBytes = 8 << 20

// messageBytes is about what a message takes in memory beside its value.
const messageBytes = 256

// CheckTopic reports what would stop a send or lose its posts. The topic may be
// missing, and its settings closed to this user.
func CheckTopic(ctx context.Context, topic *broker.Topic) error {
	if exists, err := topic.Exists(ctx); !exists {
		return err
	}
	if policy, err := topic.CleanupPolicy(ctx); err == nil && strings.Contains(policy, "compact") {
		return fmt.Errorf("%v has cleanup.policy=%s, so it would keep only each thread's last post: set that to delete, or give --to another topic", topic, policy)
	}
	return nil
}

// A Sender sends a queue.
type Sender struct {
	Topic *broker.Topic
	// Rate is in posts a second. Zero is full speed.
	Rate float64

	// Sent counts the posts acknowledged, and TooLarge names those that the broker refused.
	Sent     int
	TooLarge []string
}

// Send goes on past posts that are too large.
func (s *Sender) Send(ctx context.Context, q *Queue) error {
	began, all := time.Now(), int(q.Account.PostsUsed)
	var messages []broker.Message
	var posts []collate.Post
	var done, due, size int
	for post := range q.posts {
		message, err := q.message(post)
		if err == nil && len(messages) == 0 {
			due, err = s.await(ctx, began, done, all)
		}
		if err != nil {
			return err
		}
		messages, posts = append(messages, message), append(posts, *post)
		done, size = done+1, size+len(message.Value)+messageBytes
		if done < due && size < writeBytes {
			continue
		} else if err := s.write(ctx, messages, posts); err != nil {
			return err
		}
		messages, posts, size = nil, posts[:0], 0
	}
	return q.budget.Err()
}

// await waits until the post after done is due, and returns how many of all are by then.
func (s *Sender) await(ctx context.Context, began time.Time, done, all int) (due int, err error) {
	if s.Rate == 0 {
		return all, nil
	}
	select {
	case <-ctx.Done():
		return 0, ctx.Err()
	case <-time.After(time.Until(began.Add(time.Duration(float64(done) / s.Rate * float64(time.Second))))):
		return max(done+1, int(min(float64(all), 1+time.Since(began).Seconds()*s.Rate))), nil
	}
}

func (s *Sender) write(ctx context.Context, messages []broker.Message, posts []collate.Post) error {
	err := s.Topic.Write(ctx, messages...)
	refused, ok := errors.AsType[*broker.TooLargeError](err)
	if err != nil && !ok {
		return err
	}
	for i, message := range messages {
		if ok && slices.ContainsFunc(refused.Messages, func(m broker.Message) bool { return &m.Value[0] == &message.Value[0] }) {
			s.TooLarge = append(s.TooLarge, describe(&posts[i], len(message.Value)))
		} else {
			s.Sent++
		}
	}
	return nil
}

func describe(post *collate.Post, size int) string {
	return fmt.Sprintf("<%s> at %s:%d, of %d bytes", post.ID, post.Origin.File, post.Offset, size)
}
