package broker_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

func TestAPartitionAddedInMidRebalanceIsDealtOut(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	address := b.CreateTopic(1, nil)
	dealt, added := make(chan struct{}), make(chan struct{})
	b.Fake.ControlKey(kmsg.SyncGroup.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) {
		b.Fake.DropControl()
		close(dealt)
		b.Fake.SleepControl(func() { <-added })
		return nil, nil, false
	})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var shares [][]int
	topic, errHasBoth := open(t, address), errors.New("it has both")
	done := inBackground(func() error {
		return topic.Consume(ctx, "g", time.Minute, func(held context.Context, share broker.Share) error {
			shares = append(shares, share.Partitions)
			if slices.Contains(share.Partitions, 1) {
				return errHasBoth
			}
			<-held.Done()
			return nil
		})
	})
	<-dealt
	b.GrowTopic(address, 2)
	close(added)
	failsWith(t, <-done, errHasBoth, "")
	equal(t, "the shares", shares, [][]int{{0}, {0, 1}})
}
