package broker

import (
	"context"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"
)

const (
	// rebalanceTime is how long the group waits for a member to hand its partitions back.
	rebalanceTime = time.Minute
	// leaveTime bounds a farewell, without which the session merely expires.
	leaveTime = 3 * time.Second
)

// A Share is the partitions that a member holds from one rebalance to the next.
type Share struct {
	Member     string
	Generation int
	Partitions []int // in order

	topic      string
	generation *kafka.Generation
}

// Commit shows lag tools how far a partition is read. It fails once the group has moved on.
func (s Share) Commit(partition int, offset int64) error {
	return s.generation.CommitOffsets(map[string]map[int]int64{s.topic: {partition: offset}})
}

// Consume is a member of a consumer group until ctx ends or work fails. It calls
// work for each share, with a context that ends when the share must be handed
// back. Work must go on until then or fail, and the rebalance waits for it.
func (t *Topic) Consume(ctx context.Context, name string, session time.Duration, work func(context.Context, Share) error) error {
	dealer := &dealer{topic: t}
	group, err := kafka.NewConsumerGroup(t.groupConfig(name, session, dealer))
	if err != nil {
		return err
	}
	defer leave(group)
	for err == nil && ctx.Err() == nil {
		var generation *kafka.Generation
		generation, err = t.awaitGeneration(ctx, group)
		if err == nil {
			dealer.watch(generation)
			err = t.share(generation).run(ctx, work)
		}
	}
	return err
}

func (t *Topic) groupConfig(name string, session time.Duration, dealer *dealer) kafka.ConsumerGroupConfig {
	return kafka.ConsumerGroupConfig{
		ID: name, Brokers: t.address.Brokers, Topics: []string{t.address.Topic}, GroupBalancers: []kafka.GroupBalancer{dealer},
		Dialer: &kafka.Dialer{
			ClientID: clientID, Timeout: 10 * time.Second, DialFunc: t.transport.Dial, TLS: t.transport.TLS, SASLMechanism: t.transport.SASL,
		},
		SessionTimeout: session, HeartbeatInterval: min(time.Second, session/6), RebalanceTimeout: rebalanceTime,
		JoinGroupBackoff: 250 * time.Millisecond,
	}
}

func (t *Topic) awaitGeneration(ctx context.Context, group *kafka.ConsumerGroup) (*kafka.Generation, error) {
	return retry(ctx, t, rebalanceTime, func(ctx context.Context) (*kafka.Generation, error) {
		for {
			generation, err := group.Next(ctx)
			if !isAny(err, kafka.RebalanceInProgress, kafka.UnknownMemberId, kafka.IllegalGeneration) {
				return generation, err
			}
		}
	})
}

func (t *Topic) share(g *kafka.Generation) Share {
	s := Share{Member: g.MemberID, Generation: int(g.ID), topic: t.address.Topic, generation: g}
	for _, assigned := range g.Assignments[s.topic] {
		s.Partitions = append(s.Partitions, assigned.ID)
	}
	slices.Sort(s.Partitions)
	return s
}

func (s Share) run(ctx context.Context, work func(context.Context, Share) error) error {
	done := make(chan error, 1)
	s.generation.Start(func(held context.Context) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(held, cancel)()
		done <- work(ctx, s)
		<-held.Done() // or a member about to leave would first join again
	})
	return <-done
}

func leave(group *kafka.ConsumerGroup) {
	left := make(chan error, 1)
	go func() { left <- group.Close() }()
	select {
	case <-left:
	case <-time.After(leaveTime):
	}
}
