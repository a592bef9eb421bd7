package group

import (
	"context"
	"fmt"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/source/kafka"
	"wordburst/source"
)

const (
	// sampleSize is about how many of the topic's latest records are looked at.
	sampleSize = 2000
	// enoughClues lets a verdict stand for keyCheckRest.
	enoughClues  = 100
	keyCheckRest = time.Minute
	// A few strays are the producer's bad luck, and must not stop the group.
	leastStrays, strayShare = 3, 0.1
)

// A keyCheck refuses a topic whose threads are scattered over its partitions.
type keyCheck struct {
	feed    *kafka.Feed
	options source.Options
	passed  time.Time // on enough clues
}

func (k *keyCheck) run(ctx context.Context) error {
	if time.Since(k.passed) < keyCheckRest {
		return nil
	}
	spans, err := k.feed.Topic.Spans(ctx)
	if err != nil || len(spans) == 1 {
		return err
	}
	e := newEvidence(k.feed.Converter, k.options)
	for partition, span := range spans {
		if err := k.sample(ctx, e, partition, max(span.Start, span.End-int64(sampleSize/len(spans)+1)), span.End); err != nil {
			return err
		}
	}
	return k.judge(e, len(spans))
}

func (k *keyCheck) sample(ctx context.Context, e *evidence, partition int, start, end int64) error {
	return k.feed.Topic.ReadRemaining(ctx, partition, broker.Span{Start: start, End: end}, func(batch broker.Fetched) error {
		for _, record := range batch.Records {
			e.add(partition, record)
		}
		return nil
	})
}

func (k *keyCheck) judge(e *evidence, partitions int) error {
	if strays, how := e.strays(); strays >= leastStrays && float64(strays) > strayShare*float64(e.clues) {
		return fmt.Errorf("%[1]v is not keyed by thread, and threads scattered over lanes would bias β: of its latest posts, %[2]s. "+
			"Have its producers key each post by its thread's id and partition by that key, and copy what it holds with "+
			"\"wordburst publish %[1]v --to %[1]v-by-thread --partitions %[3]d\". Or use --state in place of --group, which takes any keys",
			k.feed.Topic, how, partitions)
	} else if e.clues >= enoughClues {
		k.passed = time.Now()
	}
	return nil
}
