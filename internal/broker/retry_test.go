package broker_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

func TestRestartIsRetriedVisibly(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t, kfake.EnableSASL(), kfake.Superuser("PLAIN", "ann", password))
	log, logger := newLogbook()
	topic := openWith(t, b.CreateTopic(1, nil), broker.Options{Security: login(t, "plain", password), Patience: broker.Forever, Logger: logger})
	must(t, topic.Write(t.Context(), values("before")...))
	var tail broker.Fetched
	tailing := inBackground(func() (err error) {
		tail, err = topic.Fetch(t.Context(), 0, 1, time.Hour)
		return err
	})

	b.Stop()
	equal(t, "log level", <-log, slog.LevelWarn)
	writing := inBackground(func() error { return topic.Write(t.Context(), values("after")...) })
	equal(t, "log level", <-log, slog.LevelWarn)
	b.Restart()

	must(t, <-writing)
	must(t, <-tailing)
	equal(t, "the tail", text(tail.Records), "after")
	equal(t, "records", text(readAll(t, topic, 0)), "before after")
	close(log)
	last := slog.LevelWarn
	for level := range log {
		last = level
	}
	equal(t, "the recovery's log level", last, slog.LevelInfo)
}

func TestLeaderChange(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t, kfake.NumBrokers(3))
	address := b.CreateTopic(1, nil)
	topic := open(t, address)
	move := func() { must(t, b.Fake.MoveTopicPartition(address.Topic, 0, (b.Fake.LeaderFor(address.Topic, 0)+1)%3)) }
	must(t, topic.Write(t.Context(), values("a")...))
	move()
	must(t, topic.Write(t.Context(), values("b")...))
	move()
	span := spans(t, topic)[0]
	move()
	equal(t, "records", text(readSpan(t, topic, 0, span)), "a b")
}

func TestBriefIgnoranceOfTopicIsRetried(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	address := b.CreateTopic(1, nil)
	b.Produce(address, 0, values("a")...)
	fail(b, kmsg.Fetch, kerr.UnknownTopicOrPartition, 2)
	equal(t, "records", text(readAll(t, open(t, address), 0)), "a")
}

func TestPatienceRunsOut(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	topic := openWith(t, b.CreateTopic(1, nil), broker.Options{Patience: 100 * time.Millisecond})
	b.Stop()
	_, err := topic.Spans(t.Context())
	failsWith(t, err, broker.ErrUnreachable, "that the broker is running")
}

func TestContextEndsEndlessPatience(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t)
	log, logger := newLogbook()
	topic := openWith(t, b.CreateTopic(1, nil), broker.Options{Patience: broker.Forever, Logger: logger})
	b.Stop()
	ctx, cancel := context.WithCancel(t.Context())
	done := inBackground(func() error { return topic.Write(ctx, values("a")...) })
	<-log
	cancel()
	failsWith(t, <-done, context.Canceled, topic.String())
}
