package broker

import (
	"context"
	"sync/atomic"

	"github.com/segmentio/kafka-go"
)

// A dealer assigns the partitions while its member leads the group, and has them
// dealt again when there are more. kafka-go's own watch first counts them after
// the rebalance, so it never notices one that was added meanwhile.
type dealer struct {
	kafka.RoundRobinGroupBalancer
	topic *Topic
	dealt atomic.Pointer[int] // nil unless it led the last rebalance
}

// ProtocolName is our own, so that the broker keeps us out of another program's group.
func (*dealer) ProtocolName() string { return clientID }

// UserData is called as each rebalance begins.
func (d *dealer) UserData() ([]byte, error) {
	d.dealt.Store(nil)
	return nil, nil
}

func (d *dealer) AssignGroups(members []kafka.GroupMember, partitions []kafka.Partition) kafka.GroupMemberAssignments {
	d.dealt.Store(new(len(partitions)))
	return d.RoundRobinGroupBalancer.AssignGroups(members, partitions)
}

// watch ends the leader's generation, which starts a rebalance.
func (d *dealer) watch(generation *kafka.Generation) {
	if dealt := d.dealt.Load(); dealt != nil {
		generation.Start(func(held context.Context) {
			_, _ = d.topic.AwaitPartitions(held, *dealt) // a failure ends it too, and the next leader counts afresh
		})
	}
}
