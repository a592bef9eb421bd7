package broker

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/consumer"
	"github.com/segmentio/kafka-go/protocol/joingroup"
	"github.com/segmentio/kafka-go/protocol/syncgroup"
)

const (
	// protocolType lets lag tools read the assignments.
	protocolType = "consumer"
	// protocolName is our own, so that the broker keeps us out of another program's group.
	protocolName = clientID
)

func isRebalance(err error) bool {
	return isAny(err, kafka.RebalanceInProgress, kafka.IllegalGeneration, kafka.UnknownMemberId, kafka.MemberIDRequired)
}

// join takes part in a rebalance. One that is overtaken by the next is begun again at once.
func (m *member) join(ctx context.Context) (Share, error) {
	for {
		share, err := m.rebalance(ctx)
		if errors.Is(err, kafka.UnknownMemberId) {
			m.id = ""
		} else if !isRebalance(err) {
			return share, err
		}
	}
}

func (m *member) rebalance(ctx context.Context) (Share, error) {
	joined, err := m.enter(ctx)
	if err != nil {
		return Share{}, err
	}
	share := Share{Member: m.id, Generation: int(joined.GenerationID), commits: new(sync.Map)}
	request := &syncgroup.Request{GroupID: m.group, MemberID: m.id, GenerationID: joined.GenerationID, ProtocolType: protocolType, ProtocolName: protocolName}
	if joined.LeaderID == m.id {
		share.dealt, err = m.topic.partitions(ctx)
		if err != nil {
			return Share{}, err
		}
		request.Assignments = m.assign(joined.Members, share.dealt)
	}
	synced, err := ask(ctx, m, request, func(r *syncgroup.Response) int16 { return r.ErrorCode })
	if err != nil {
		return Share{}, err
	}
	share.Partitions, err = partitionsIn(synced.Assignments)
	return share, err
}

func (m *member) enter(ctx context.Context) (*joingroup.Response, error) {
	subscription, _ := protocol.Marshal(0, consumer.Subscription{Topics: []string{m.topic.address.Topic}}) // plain fields cannot fail
	joined, err := ask(ctx, m, &joingroup.Request{
		GroupID: m.group, MemberID: m.id, SessionTimeoutMS: milliseconds(m.session), RebalanceTimeoutMS: milliseconds(rebalanceTime),
		ProtocolType: protocolType, Protocols: []joingroup.RequestProtocol{{Name: protocolName, Metadata: subscription}},
	}, func(r *joingroup.Response) int16 { return r.ErrorCode })
	if err == nil || errors.Is(err, kafka.MemberIDRequired) {
		m.id = joined.MemberID
	}
	return joined, err
}

// assign deals out the partitions in turn.
func (m *member) assign(members []joingroup.ResponseMember, partitions int) (assignments []syncgroup.RequestAssignment) {
	slices.SortFunc(members, func(a, b joingroup.ResponseMember) int { return strings.Compare(a.MemberID, b.MemberID) })
	for i, to := range members {
		hand := consumer.TopicPartition{Topic: m.topic.address.Topic}
		for partition := i; partition < partitions; partition += len(members) {
			hand.Partitions = append(hand.Partitions, int32(partition))
		}
		encoded, _ := protocol.Marshal(0, consumer.Assignment{AssignedPartitions: []consumer.TopicPartition{hand}})
		assignments = append(assignments, syncgroup.RequestAssignment{MemberID: to.MemberID, Assignment: encoded})
	}
	return assignments
}

func partitionsIn(encoded []byte) (partitions []int, err error) {
	var assignment consumer.Assignment
	if len(encoded) > 0 {
		err = protocol.Unmarshal(encoded, 0, &assignment)
	}
	for _, hand := range assignment.AssignedPartitions {
		for _, partition := range hand.Partitions {
			partitions = append(partitions, int(partition))
		}
	}
	slices.Sort(partitions)
	return partitions, err
}
