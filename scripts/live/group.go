package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"

	"wordburst/internal/broker"
)

// A crew is the members of one group, on a topic of their own.
type crew struct {
	*bench
	name    string
	topic   broker.Address
	members []*watcher
}

func (b *bench) inGroups() error {
	one, four := time.Hour, time.Hour
	var posts int64
	for i := range *runs {
		alone, _, err := b.groupCPU(fmt.Sprint("one", i), 1)
		if err != nil {
			return err
		}
		shared, n, err := b.groupCPU(fmt.Sprint("four", i), 4)
		if err != nil {
			return err
		}
		one, four, posts = min(one, alone), min(four, shared), n
	}
	fmt.Printf("CPU time of a group: %.2f s with four members, %.2f times the %.2f s with one\n", four.Seconds(), four.Seconds()/one.Seconds(), one.Seconds())
	fmt.Printf("CPU time of a post: %.1f µs with one member, %.1f µs with four\n", 1e6*one.Seconds()/float64(posts), 1e6*four.Seconds()/float64(posts))
	return b.reassignment()
}

// groupCPU counts the members' whole lives: joining, the corpus, one table, and leaving.
func (b *bench) groupCPU(name string, size int) (cpu time.Duration, posts int64, err error) {
	c := b.newCrew(name)
	defer c.disband()
	posts, err = c.consume(size)
	if err != nil {
		return 0, 0, err
	}
	for _, w := range c.members {
		w.interrupt()
	}
	for _, w := range c.members {
		if err := w.wait(); err != nil {
			return 0, 0, err
		}
		cpu += w.ProcessState.UserTime() + w.ProcessState.SystemTime()
	}
	return cpu, posts, nil
}

// reassignment times the lanes of a member that leaves, each an eighth of the corpus.
func (b *bench) reassignment() error {
	c := b.newCrew("moving")
	defer c.disband()
	if _, err := c.consume(2); err != nil {
		return err
	}
	heir, left := c.members[0], time.Now()
	c.members[1].interrupt()
	if err := await(b.ctx, func() bool { return heir.lanes().running == partitions }); err != nil {
		return err
	}
	l := heir.lanes()
	fmt.Printf("lanes run again: %.2f s after their reassignment, %.2f s after a member was told to stop\n", l.resumed.Sub(l.assigned).Seconds(), l.resumed.Sub(left).Seconds())
	return nil
}

func (b *bench) newCrew(name string) *crew {
	return &crew{bench: b, name: name, topic: broker.Address{Brokers: b.address.Brokers, Topic: name}}
}

// consume publishes the corpus once the members have shared out the empty topic, and waits until they have checkpointed it.
func (c *crew) consume(size int) (posts int64, err error) {
	topic, err := broker.Open(c.topic, broker.Options{})
	if err != nil {
		return 0, err
	}
	defer topic.Close()
	if _, err := topic.Create(c.ctx, broker.Layout{Partitions: partitions}); err != nil {
		return 0, err
	} else if err := c.assemble(size); err != nil {
		return 0, err
	} else if _, err := c.timeCommand("publish", c.corpus, "--to", c.topic.String()); err != nil {
		return 0, err
	}
	spans, err := topic.Spans(c.ctx)
	if err != nil {
		return 0, err
	}
	for _, span := range spans {
		posts += span.End
	}
	return posts, await(c.ctx, func() bool { return c.committed() == posts })
}

func (c *crew) assemble(size int) error {
	for range size {
		w, err := c.start("watch", c.topic.String(), "--group", c.name, "-o", c.path(c.name+".tsv"))
		if err != nil {
			return err
		}
		c.members = append(c.members, w)
	}
	return await(c.ctx, func() bool {
		return !slices.ContainsFunc(c.members, func(w *watcher) bool { return w.lanes().running != partitions/size })
	})
}

// committed is 0 while the coordinator does not answer.
func (c *crew) committed() (sum int64) {
	client := kafka.Client{Addr: kafka.TCP(c.topic.Brokers...)}
	if response, err := client.OffsetFetch(c.ctx, &kafka.OffsetFetchRequest{GroupID: c.name}); err == nil {
		for _, partition := range response.Topics[c.name] {
			sum += partition.CommittedOffset
		}
	}
	return sum
}

func (c *crew) disband() {
	for _, w := range c.members {
		w.stop()
	}
}

func await(ctx context.Context, done func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	for !done() {
		time.Sleep(pollTime)
		if ctx.Err() != nil {
			return fmt.Errorf("waiting for the group: %w", ctx.Err())
		}
	}
	return nil
}
