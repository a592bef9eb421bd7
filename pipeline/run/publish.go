package run

import (
	"context"
	"fmt"

	"wordburst/internal/broker"
	"wordburst/internal/publish"
	"wordburst/internal/topics"
	"wordburst/pipeline"
)

func (t *task) publish(ctx context.Context) error {
	if err := t.checkPublishing(); err != nil {
		return err
	}
	topic, err := topics.Open(t.To, &t.Settings, 0, nil)
	if err != nil {
		return err
	}
	defer topic.Close()
	if err := publish.CheckTopic(ctx, topic); err != nil {
		return err
	}
	queue, err := t.loadQueue(ctx)
	if err != nil {
		return err
	}
	defer queue.Close()
	if err := t.createTopic(ctx, topic); err != nil {
		return err
	}
	return t.send(ctx, queue, topic)
}

func (t *task) checkPublishing() error {
	switch {
	case t.To == "":
		return pipeline.Usagef("name the topic with --to kafka://HOST:PORT/TOPIC")
	case topics.Contain(t.Inputs, t.To):
		return pipeline.Usagef("%s is an input: give --to another topic", t.To)
	case topics.HoldsCheckpoints(t.To):
		return pipeline.Usagef("%s is named as a group's checkpoints are: give --to another topic", t.To)
	case !(t.Rate >= 0) || t.Partitions < 0:
		return pipeline.Usagef("--rate and --partitions must be positive")
	}
	return nil
}

func (t *task) loadQueue(ctx context.Context) (*publish.Queue, error) {
	options, err := t.Options()
	if err != nil {
		return nil, err
	}
	c, err := t.open(ctx, t.Inputs)
	if err != nil {
		return nil, err
	}
	defer c.close()
	if c.input.HasSummaries() || !c.input.Source.HasPosts() {
		return nil, pipeline.Usagef("publish needs an archive of posts, not running text or a summary")
	}
	queue, err := publish.Load(ctx, c.input.Source, options)
	c.stopProgress()
	t.result.Skipped = c.input.Skipped()
	t.noteSkipped(t.result.Skipped)
	if err != nil {
		return nil, err
	}
	account := &queue.Account
	if account.Threads == 0 {
		queue.Close()
		return nil, fmt.Errorf("no posts to publish, of %d read (%s)%s", account.PostsRead, describeDropped(account.Dropped), wayOut(account.Dropped))
	}
	t.result.Account = &pipeline.Account{PostAccount: account}
	return queue, nil
}

func (t *task) createTopic(ctx context.Context, topic *broker.Topic) error {
	created, err := topic.Create(ctx, broker.Layout{Partitions: t.Partitions})
	if err != nil {
		return err
	}
	count, err := topic.Partitions(ctx)
	if err == nil && created {
		t.notef("Created %v with %s.", topic, plural(count, "partition"))
	} else if err == nil && t.Partitions != 0 && t.Partitions != count {
		t.notef("%v exists, and keeps its %s.", topic, plural(count, "partition"))
	}
	return err
}

func (t *task) send(ctx context.Context, queue *publish.Queue, topic *broker.Topic) error {
	sender := publish.Sender{Topic: topic, Rate: t.Rate}
	err := sender.Send(ctx, queue)
	t.notef("%s read, in %s; %s published.", plural(queue.Account.PostsRead, "post"), plural(queue.Account.Threads, "thread"), plural(sender.Sent, "post"))
	t.noteDropped(queue.Account.Dropped)
	for _, post := range sender.TooLarge {
		t.notef("Too large for the broker: %s.", post)
	}
	if err == nil && len(sender.TooLarge) > 0 {
		return fmt.Errorf("%s not published: raise the topic's max.message.bytes, and publish again",
			plural(len(sender.TooLarge), "post"))
	}
	return err
}
