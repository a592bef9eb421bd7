package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"wordburst/internal/broker"
)

// underLoad goes on from the state that catching up left, so the vocabulary is at full size.
func (b *bench) underLoad() error {
	topic, err := broker.Open(b.address, broker.Options{})
	if err != nil {
		return err
	}
	defer topic.Close()
	r, err := newReplay(b.ctx, topic)
	if err != nil {
		return err
	}
	w, err := b.start(b.watchArgs(caughtUp(0))...)
	if err != nil {
		return err
	}
	defer w.stop()
	if err := measureDelay(b.ctx, r, w); err != nil {
		return err
	}
	return measureMemory(b.ctx, r, w)
}

// measureDelay counts from when each post was due, so a slow sender cannot hide delay.
// The table says how many posts it holds, not which: they are taken to show in order.
func measureDelay(ctx context.Context, r *replay, w *watcher) error {
	first, began, count := r.sent, time.Now(), int(loadTime.Seconds()*float64(*rate))
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		for ; err == nil && r.sent < first+count; time.Sleep(pollTime) {
			err = r.sendUpTo(ctx, first+min(count, int(time.Since(began).Seconds()*float64(*rate))))
		}
		return err
	})
	var delays []time.Duration
	group.Go(func() error {
		return w.poll(ctx, first+count, func(shown int) {
			for i := len(delays); first+i < shown; i++ {
				delays = append(delays, time.Since(began)-time.Duration(i)*time.Second/time.Duration(*rate))
			}
		})
	})
	if err := group.Wait(); err != nil {
		return err
	}
	slices.Sort(delays)
	fmt.Printf("delay at %d posts a second for %v: median %.2f s, 99th percentile %.2f s, worst %.2f s\n",
		*rate, *loadTime, delays[count/2].Seconds(), delays[count*99/100].Seconds(), delays[count-1].Seconds())
	return nil
}

// measureMemory sends at full speed, and reads the table all the while.
func measureMemory(ctx context.Context, r *replay, w *watcher) error {
	first := r.sent/len(r.posts) + 1
	var peaks []string
	for pass := first; pass <= *passes; pass++ {
		var peak float64
		var sampleErr error
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return r.sendUpTo(ctx, pass*len(r.posts)) })
		group.Go(func() error {
			return w.poll(ctx, pass*len(r.posts), func(int) {
				resident, err := w.resident(ctx)
				peak, sampleErr = max(peak, resident), errors.Join(sampleErr, err)
			})
		})
		if err := group.Wait(); err != nil || sampleErr != nil {
			return errors.Join(err, sampleErr)
		}
		peaks = append(peaks, fmt.Sprintf("%.0f", peak/(1<<20)))
	}
	if len(peaks) > 0 {
		fmt.Printf("peak MiB resident at %d to %d times the archive: %s\n", first, *passes, strings.Join(peaks, ", "))
	}
	return nil
}
