package main

import (
	"context"
	"fmt"

	"wordburst/internal/broker"
	"wordburst/internal/publish"
	"wordburst/pipeline/collate"
)

type publishCommand struct {
	Inputs []string `arg:"" optional:"" name:"input" help:"Archives: files, folders, topics, or - for standard input."`
	readFlags
	To         string  `group:"output" placeholder:"kafka://HOST:PORT/TOPIC" help:"The topic, which is created if it is missing."`
	Partitions int     `group:"output" placeholder:"N" help:"Partitions of a topic that is created (default: the broker's)."`
	Rate       float64 `group:"output" placeholder:"N" help:"Send this many posts a second (default: full speed)."`
}

func (*publishCommand) Help() string {
	return `Posts are sent cleaned, so --quotes is settled here. The flags for words, --min-posts, --collation and --drop-outliers are for whoever reads the topic.

Examples:

	wordburst publish archive/ --to kafka://localhost:9092/posts --partitions 8
	wordburst publish list.mbox --to kafka://localhost:9092/posts --rate 100`
}

func (c *publishCommand) Run(ctx context.Context) error {
	if err := c.check(); err != nil {
		return err
	}
	topic, err := c.openTopic(c.To, 0, nil)
	if err != nil {
		return err
	}
	defer topic.Close()
	if err := publish.CheckTopic(ctx, topic); err != nil {
		return err
	}
	queue, err := c.load(ctx)
	if err != nil {
		return err
	}
	defer queue.Close()
	if err := c.create(ctx, topic); err != nil {
		return err
	}
	return c.send(ctx, queue, topic)
}

func (c *publishCommand) check() error {
	switch {
	case c.To == "":
		return usagef("name the topic with --to kafka://HOST:PORT/TOPIC")
	case namesTopic(c.Inputs, c.To):
		return usagef("%s is an input: give --to another topic", c.To)
	case namesLedger(c.To):
		return usagef("%s is named as a group's checkpoints are: give --to another topic", c.To)
	case !(c.Rate >= 0) || c.Partitions < 0:
		return usagef("--rate and --partitions must be positive")
	case c.MinPosts > 2 || c.DropOutliers || c.Collation != collate.ByThread:
		notef("Every thread is published, in time order: give --min-posts, --drop-outliers and --collation to the topic's reader.")
	}
	return nil
}

func (c *publishCommand) load(ctx context.Context) (*publish.Queue, error) {
	in, options, err := c.newInput()
	if err != nil {
		return nil, err
	}
	defer in.close()
	src, err := in.openSource(ctx, c.Inputs)
	if err != nil {
		return nil, err
	} else if src == nil || !src.HasPosts() {
		return nil, usagef("publish needs an archive of posts, not running text or a summary")
	}
	queue, err := publish.Load(ctx, src, options)
	in.progress.stop()
	noteSkipped(in.skipped)
	if err == nil && queue.Threads() == 0 {
		queue.Close()
		return nil, fmt.Errorf("no posts to publish, of %d read (%s)%s", queue.Read, describeDropped(queue.Dropped), wayOut(queue.Dropped))
	}
	return queue, err
}

func (c *publishCommand) create(ctx context.Context, topic *broker.Topic) error {
	created, err := topic.Create(ctx, broker.Layout{Partitions: c.Partitions})
	if err != nil {
		return err
	}
	count, err := topic.Partitions(ctx)
	if err == nil && created {
		notef("Created %v with %s.", topic, plural(count, "partition"))
	} else if err == nil && c.Partitions != 0 && c.Partitions != count {
		notef("%v exists, and keeps its %s.", topic, plural(count, "partition"))
	}
	return err
}

func (c *publishCommand) send(ctx context.Context, queue *publish.Queue, topic *broker.Topic) error {
	sender := publish.Sender{Topic: topic, Rate: c.Rate}
	err := sender.Send(ctx, queue)
	notef("%s read, in %s; %s published.", plural(queue.Read, "post"), plural(queue.Threads(), "thread"), plural(sender.Sent, "post"))
	noteDropped(queue.Dropped)
	for _, post := range sender.TooLarge {
		notef("Too large for the broker: %s.", post)
	}
	if err == nil && len(sender.TooLarge) > 0 {
		return fmt.Errorf("%s not published: raise the topic's max.message.bytes, and publish again",
			plural(len(sender.TooLarge), "post"))
	}
	return err
}
