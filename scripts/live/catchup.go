package main

import (
	"fmt"
	"time"
)

// caughtUp names the state that a run of catchUp leaves.
func caughtUp(run int) string { return fmt.Sprint("once", run) }

func (b *bench) catchUp() error {
	analyze, watch := time.Hour, time.Hour
	for i := range *runs {
		a, err := b.timeCommand("analyze", b.corpus, "-o", b.path("analyze.tsv"))
		if err != nil {
			return err
		}
		w, err := b.timeCommand(b.watchArgs(caughtUp(i), "--once")...)
		if err != nil {
			return err
		}
		analyze, watch = min(analyze, a), min(watch, w)
	}
	fmt.Printf("catching up: %.2f s, %.2f times the %.2f s of analyze on the files\n", watch.Seconds(), watch.Seconds()/analyze.Seconds(), analyze.Seconds())
	return nil
}
