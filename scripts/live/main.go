// Command live measures "wordburst watch" against a new Kafka cluster: the
// time to catch up, the delay under load, memory over many times the archive,
// and what a group costs.
//
//	go run ./scripts/live bin/wordburst comp.lang.cobol/ "$(scripts/kafka/cluster.sh start 3)"
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"wordburst/internal/broker"
)

var (
	runs     = flag.Int("runs", 3, "time catching up, and each group, this often, and take the best")
	rate     = flag.Int("rate", 10_000, "posts a second while the delay is measured")
	loadTime = flag.Duration("for", 30*time.Second, "how long the delay is measured")
	passes   = flag.Int("passes", 10, "measure memory up to this many times the archive")
)

const partitions = 8

type bench struct {
	ctx                    context.Context
	binary, corpus, folder string
	address                broker.Address
}

func main() {
	flag.Parse()
	if flag.NArg() != 3 || min(*runs, *rate) < 1 || *loadTime < time.Second {
		fmt.Fprintln(os.Stderr, "usage: live [flags] BINARY CORPUS HOST:PORT[,HOST:PORT…]")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := run(flag.Arg(0), flag.Arg(1), strings.Split(flag.Arg(2), ",")); err != nil {
		fmt.Fprintln(os.Stderr, "live:", err)
		os.Exit(1)
	}
}

func run(binary, corpus string, brokers []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	folder, err := os.MkdirTemp("", "wordburst-live")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	b := &bench{ctx, binary, corpus, folder, broker.Address{Brokers: brokers, Topic: "posts"}}
	if _, err := b.timeCommand("publish", corpus, "--to", b.address.String(), "--partitions", fmt.Sprint(partitions)); err != nil {
		return err
	} else if err := b.catchUp(); err != nil {
		return err
	} else if err := b.inGroups(); err != nil {
		return err
	}
	return b.underLoad()
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

func (b *bench) timeCommand(args ...string) (time.Duration, error) {
	began := time.Now()
	if printed, err := exec.CommandContext(b.ctx, b.binary, args...).CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%s: %w\n%s", args[0], err, printed)
	}
	return time.Since(began), nil
}

func (b *bench) watchArgs(state string, more ...string) []string {
	return append([]string{"watch", b.address.String(), "--state", b.path(state), "-o", b.path("watch.tsv")}, more...)
}
