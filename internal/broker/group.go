package broker

import (
	"context"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/findcoordinator"
	"github.com/segmentio/kafka-go/protocol/heartbeat"
	"github.com/segmentio/kafka-go/protocol/leavegroup"
	"github.com/segmentio/kafka-go/protocol/offsetcommit"
)

const (
	// rebalanceTime is how long the group waits for a member to hand its partitions back.
	rebalanceTime = time.Minute
	// courtesyTime bounds a commit or a farewell, on which no count depends.
	courtesyTime = 2 * time.Second
)

// A Share is the partitions that a member holds from one rebalance to the next.
type Share struct {
	Member     string
	Generation int
	Partitions []int // in order

	dealt   int       // how many partitions this member dealt out, if it led the rebalance
	commits *sync.Map // the offsets that the coordinator lacks, by partition
}

// Commit shows lag tools how far a partition is read. The offset goes with the next heartbeat that can take it.
func (s Share) Commit(partition int, offset int64) { s.commits.Store(partition, offset) }

// A member keeps its id through failures, or the group would wait out a session for its former self.
type member struct {
	topic       *Topic
	group, id   string
	session     time.Duration
	coordinator int32 // anyBroker while unknown
}

// Consume is a member of a consumer group until ctx ends or work fails. It calls
// work for each share, with a context that ends when the share must be handed
// back. Work must go on until then or fail, and the rebalance waits for it.
func (t *Topic) Consume(ctx context.Context, name string, session time.Duration, work func(context.Context, Share) error) (err error) {
	m := &member{topic: t, group: name, session: session, coordinator: anyBroker}
	defer m.leave(ctx)
	for err == nil && ctx.Err() == nil {
		var share Share
		share, err = retry(ctx, t, rebalanceTime, m.join)
		if err == nil {
			err = m.hold(ctx, share, work)
		}
	}
	return err
}

// hold goes on with the heartbeats until work has returned, so a slow checkpoint does not cost the session.
func (m *member) hold(ctx context.Context, share Share, work func(context.Context, Share) error) error {
	held, handBack := context.WithCancel(ctx)
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	var helpers sync.WaitGroup
	helpers.Go(func() {
		for sleep(working, min(time.Second, m.session/6)) == nil {
			if m.beat(working, share) == nil {
				m.commit(working, share)
			} else {
				handBack() // joining again finds out why
			}
		}
	})
	if share.dealt > 0 {
		helpers.Go(func() {
			_, _ = m.topic.AwaitPartitions(held, share.dealt) // after a failure too, the next leader counts afresh
			handBack()
		})
	}
	err := work(held, share)
	handBack()
	stop()
	helpers.Wait()
	m.commit(context.WithoutCancel(ctx), share)
	return err
}

// beat fails if the group is being dealt again. It outwaits a change of coordinator, which renews every session.
func (m *member) beat(ctx context.Context, share Share) error {
	ctx, cancel := context.WithTimeout(ctx, rebalanceTime)
	defer cancel()
	_, err := retry(ctx, m.topic, 0, func(ctx context.Context) (*heartbeat.Response, error) {
		ctx, done := context.WithTimeout(ctx, m.session/2) // in case it is this broker that has gone
		defer done()
		request := &heartbeat.Request{GroupID: m.group, MemberID: share.Member, GenerationID: int32(share.Generation)}
		response, err := ask(ctx, m, request, func(r *heartbeat.Response) int16 { return r.ErrorCode })
		if isRebalance(err) {
			cancel()
		}
		return response, err
	})
	return err
}

func (m *member) commit(ctx context.Context, share Share) {
	var offsets []offsetcommit.RequestPartition
	for partition, offset := range share.commits.Range {
		offsets = append(offsets, offsetcommit.RequestPartition{PartitionIndex: int32(partition.(int)), CommittedOffset: offset.(int64), CommittedLeaderEpoch: anyEpoch})
	}
	if len(offsets) == 0 {
		return
	}
	request := &offsetcommit.Request{
		GroupID: m.group, MemberID: share.Member, GenerationID: int32(share.Generation), RetentionTimeMs: brokerDefault,
		Topics: []offsetcommit.RequestTopic{{Name: m.topic.address.Topic, Partitions: offsets}},
	}
	if err := tell(ctx, m, request, commitCode); err != nil {
		return
	}
	for _, sent := range offsets {
		share.commits.CompareAndDelete(int(sent.PartitionIndex), sent.CommittedOffset)
	}
}

func commitCode(response *offsetcommit.Response) int16 {
	for _, topic := range response.Topics {
		for _, partition := range topic.Partitions {
			if partition.ErrorCode != 0 {
				return partition.ErrorCode
			}
		}
	}
	return 0
}

func (m *member) leave(ctx context.Context) {
	if m.id != "" {
		request := &leavegroup.Request{GroupID: m.group, Members: []leavegroup.RequestMember{{MemberID: m.id}}}
		_ = tell(context.WithoutCancel(ctx), m, request, func(*leavegroup.Response) int16 { return 0 }) // or its session expires
	}
}

// tell is ask with retries, for a short while.
func tell[R kafka.Response](ctx context.Context, m *member, request kafka.Request, code func(R) int16) error {
	ctx, cancel := context.WithTimeout(ctx, courtesyTime)
	defer cancel()
	_, err := retry(ctx, m.topic, 0, func(ctx context.Context) (R, error) { return ask(ctx, m, request, code) })
	return err
}

// ask sends a request to the group's coordinator, which it looks for again after any failure.
func ask[R kafka.Response](ctx context.Context, m *member, request kafka.Request, code func(R) int16) (response R, err error) {
	if m.coordinator == anyBroker {
		found, err := roundTrip[*findcoordinator.Response](ctx, m.topic, &findcoordinator.Request{Key: m.group})
		if err != nil {
			return response, err
		} else if found.ErrorCode != 0 {
			return response, codeError(found.ErrorCode)
		}
		m.coordinator = found.NodeID
	}
	response, err = roundTrip[R](ctx, m.topic, direct{request, m.coordinator})
	if err == nil {
		err = codeError(code(response))
	}
	if err != nil {
		m.coordinator = anyBroker
	}
	return response, err
}
