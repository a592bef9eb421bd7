package broker_test

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

// These make the fake broker act as a real cluster does.

func TestAWriteWaitsForSlowReplicas(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	b.Fake.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.Produce}, Err: kerr.RequestTimedOut, Count: -1, When: func(r kmsg.Request) bool {
		return r.(*kmsg.ProduceRequest).TimeoutMillis < 10_000
	}})
	must(t, openWith(t, b.CreateTopic(1, nil), broker.Options{Patience: time.Second}).Write(t.Context(), values("a")...))
}

func TestAnAbandonedWriteCannotFollowTheNext(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := open(t, b.CreateTopic(1, nil))
	must(t, topic.Write(t.Context(), values("first")...))
	impatient, giveUp := context.WithCancel(t.Context())
	var late atomic.Pointer[kmsg.ProduceRequest]
	b.Fake.ControlKey(kmsg.Produce.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		late.Store(request.(*kmsg.ProduceRequest))
		giveUp()
		return request.ResponseKind(), nil, true
	})
	failsWith(t, topic.Write(impatient, values("abandoned")...), context.Canceled, "")
	must(t, topic.Write(t.Context(), values("marker")...))
	late.Load().Topics[0].TopicID = b.Fake.TopicInfo(topic.Address().Topic).TopicID
	answer := brokertest.Ask[*kmsg.ProduceResponse](b, late.Load()).Topics[0].Partitions[0]
	equal(t, "the answer", answer.ErrorCode, kerr.InvalidProducerEpoch.Code)
	equal(t, "records", text(readAll(t, topic, 0)), "first marker")
}

func TestAProducerThatIsForgottenOrRefusedStillWrites(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := open(t, b.CreateTopic(1, nil))
	must(t, topic.Write(t.Context(), values("a")...))
	fail(b, kmsg.Produce, kerr.UnknownProducerID, 1)
	must(t, topic.Write(t.Context(), values("b")...))
	fail(b, kmsg.InitProducerID, kerr.ClusterAuthorizationFailed, -1)
	must(t, open(t, topic.Address()).Write(t.Context(), values("c")...))
	equal(t, "records", text(readAll(t, topic, 0)), "a b c")
}

func TestStaleMetadataIsWaitedOut(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	address := b.NewAddress()
	topic := open(t, address)
	asking := inBackground(func() error { _, err := topic.Partitions(t.Context()); return err })
	time.Sleep(time.Second)
	must(t, b.Fake.CreateTopic(address.Topic, 1, nil))
	must(t, <-asking)

	until := time.Now().Add(5 * time.Second)
	b.Fake.Fault(kfake.Fault{
		Keys: []kmsg.Key{kmsg.Produce}, Err: kerr.UnknownTopicOrPartition, Count: -1, When: func(kmsg.Request) bool { return time.Now().Before(until) },
	})
	must(t, topic.Write(t.Context(), values("a")...))
}

func TestTheBrokerOfTheAddressMayGo(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t, kfake.NumBrokers(3))
	address := b.CreateTopic(1, nil)
	address.Brokers = address.Brokers[2:]
	must(t, b.Fake.MoveTopicPartition(address.Topic, 0, 2))
	topic := openWith(t, address, broker.Options{Patience: 10 * time.Second})
	must(t, topic.Write(t.Context(), values("a")...))
	must(t, b.Fake.RemoveNode(2))
	b.Fake.ControlKey(kmsg.Produce.Int16(), hangUp)
	must(t, topic.Write(t.Context(), values("b")...))
	equal(t, "records", text(readAll(t, topic, 0)), "a b")
}

func TestAddedPartitionsAreSeenWithoutTheBrokerOfTheAddress(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t, kfake.NumBrokers(3))
	address := b.CreateTopic(1, nil)
	address.Brokers = address.Brokers[:1]
	topic := open(t, address)
	_, err := topic.Partitions(t.Context())
	must(t, err)
	must(t, b.Fake.RemoveNode(0))
	b.GrowTopic(address, 2)
	b.Fake.ControlKey(kmsg.Metadata.Int16(), hangUp)
	eventually(t, "it sees both", func() bool {
		count, err := topic.Partitions(t.Context())
		must(t, err)
		return count == 2
	})
}

func hangUp(kmsg.Request) (kmsg.Response, error, bool) { return nil, net.ErrClosed, true } //nolint:revive // kfake's order

func TestAQuotaIsNoOutage(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	address := b.CreateTopic(1, nil)
	b.Produce(address, 0, values("a")...)
	for range 3 {
		b.Fake.ControlKey(kmsg.Fetch.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
			response := request.ResponseKind().(*kmsg.FetchResponse)
			response.ThrottleMillis = 200
			return response, nil, true
		})
	}
	began := time.Now()
	equal(t, "records", text(readAll(t, openWith(t, address, broker.Options{Patience: time.Millisecond}), 0)), "a")
	equal(t, "it waited as told", time.Since(began) >= 600*time.Millisecond, true)
}

func TestATopicGetsUpToThreeReplicas(t *testing.T) {
	t.Parallel()
	for brokers, want := range map[int]int{1: 1, 2: 2, 3: 3, 5: 3} {
		b := brokertest.StartFake(t, kfake.NumBrokers(brokers), kfake.BrokerConfigs(map[string]string{"default.replication.factor": "1"}))
		topic := open(t, b.NewAddress())
		_, err := topic.Create(t.Context(), broker.Layout{})
		must(t, err)
		equal(t, fmt.Sprint("replicas on ", brokers), len(b.Partitions(topic.Address())[0].Replicas), want)
	}
}

func TestAMemberKeepsItsShareWhenItsCoordinatorMovesOrHangsUp(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	log, logger := newLogbook()
	topic := openWith(t, b.CreateTopic(1, nil), broker.Options{Logger: logger})
	shares := consume(t, topic)
	first := <-shares
	beats := func() {
		must(t, b.Fake.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.Heartbeat}, Observe: true, Count: -1}).Wait(t.Context(), 3))
	}
	b.Fake.ControlKey(kmsg.Heartbeat.Int16(), hangUp)
	beats()
	equal(t, "warnings of an expired login", len(log), 0)
	fail(b, kmsg.Heartbeat, kerr.NotCoordinator, 1)
	fail(b, kmsg.Heartbeat, kerr.CoordinatorLoadInProgress, 1)
	beats()
	equal(t, "rebalances", len(shares), 0)

	fail(b, kmsg.JoinGroup, kerr.NotCoordinator, 1)
	fail(b, kmsg.JoinGroup, kerr.CoordinatorLoadInProgress, 1)
	fail(b, kmsg.Heartbeat, kerr.RebalanceInProgress, 1)
	equal(t, "its id after a rebalance", (<-shares).Member, first.Member)
}

func TestACommitThatFailsIsSentAgain(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := openWith(t, b.CreateTopic(1, nil), broker.Options{Logger: slog.New(slog.DiscardHandler)})
	fail(b, kmsg.OffsetCommit, kerr.RebalanceInProgress, 1)
	(<-consume(t, topic)).Commit(0, 7)
	eventually(t, "it is committed", func() bool { return b.Committed(topic.Address().Topic)[0] == 7 })
}

// consume joins a group named as the topic, until the test ends.
func consume(t *testing.T, topic *broker.Topic) <-chan broker.Share {
	shares := make(chan broker.Share, 100)
	done := inBackground(func() error {
		defer close(shares)
		return topic.Consume(t.Context(), topic.Address().Topic, time.Minute, func(held context.Context, share broker.Share) error {
			shares <- share
			<-held.Done()
			return nil
		})
	})
	t.Cleanup(func() { must(t, <-done) })
	return shares
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting until ", what)
		}
	}
}
