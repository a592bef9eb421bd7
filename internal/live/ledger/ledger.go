// Package ledger keeps a group's state in one compacted topic. Its first partition
// is a catalog of small records, which every member follows; the others hold the
// pieces of the lanes' checkpoints. docs/checkpoint-format.md gives the records.
//
// Nothing here needs a lock on the group. A checkpoint is a function of its
// partition up to its offset, and is stored under that offset with its manifest last.
// The furthest one counts, and a writer clears only those behind its own. So a
// member that writes after it has lost its lane does no harm.
package ledger

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"wordburst/internal/broker"
)

const suffix = ".wordburst-checkpoints"

// MaxGroupName is the length that leaves room for the suffix.
const MaxGroupName = broker.MaxTopicName - len(suffix)

// TopicOf returns the name of a group's ledger.
func TopicOf(group string) string { return group + suffix }

// IsTopic reports whether a topic is named as a ledger is.
func IsTopic(name string) bool { return strings.HasSuffix(name, suffix) }

// A Ledger is safe for concurrent use. It knows what it has read by the last [Ledger.Refresh].
type Ledger struct {
	topic *broker.Topic

	reading chan struct{} // held while the catalog is read
	next    int64

	mu      sync.Mutex
	catalog map[string]entry
}

// New does not connect, and leaves it to the caller to close the topic.
func New(topic *broker.Topic) *Ledger {
	return &Ledger{topic: topic, reading: make(chan struct{}, 1), catalog: map[string]entry{}}
}

func (l *Ledger) String() string { return l.topic.String() }

// Prepare creates the topic for so many lanes, or checks the one that exists.
func (l *Ledger) Prepare(ctx context.Context, lanes int) error {
	// A broker compacts only the segments that it has closed.
	created, err := l.topic.Create(ctx, broker.Layout{Partitions: 1 + lanes, Compacted: true, Config: map[string]string{
		"segment.bytes": "67108864", "segment.ms": "600000", "delete.retention.ms": "3600000",
		"min.compaction.lag.ms": "0", "max.message.bytes": "1048588",
	}})
	if err == nil && !created {
		err = l.checkLayout(ctx)
	}
	return err
}

func (l *Ledger) checkLayout(ctx context.Context) error {
	settings, err := l.topic.Settings(ctx, "cleanup.policy", "max.message.bytes")
	if err != nil {
		return err
	} else if policy := settings["cleanup.policy"]; policy != "compact" {
		return fmt.Errorf("%v has cleanup.policy=%s, so retention would delete checkpoints: set it to compact", l, policy)
	} else if limit, err := strconv.Atoi(settings["max.message.bytes"]); err == nil && limit < leastMessageLimit {
		return fmt.Errorf("%v has max.message.bytes=%d, too few for a checkpoint's pieces: raise it to %d or more", l, limit, leastMessageLimit)
	}
	_, err = l.shelf(ctx, 0)
	return err
}

// shelf returns the partition for a lane's pieces. Lanes added later share them.
func (l *Ledger) shelf(ctx context.Context, lane int) (int, error) {
	count, err := l.topic.Partitions(ctx)
	if err != nil {
		return 0, err
	} else if count < 2 {
		return 0, fmt.Errorf("%v has one partition: give it one more than the topic of posts has", l)
	}
	return 1 + lane%(count-1), nil
}
