// Command demo starts a fake broker on loopback, publishes a simulated forum with
// bursts in it, and runs "wordburst watch" with its dashboard until interrupted.
//
//	go run ./scripts/demo bin/wordburst
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/twmb/franz-go/pkg/kfake"
	"golang.org/x/sync/errgroup"

	"wordburst/internal/broker"
)

// topic is the page's title too.
const topic = "simulated-forum"

var listen = flag.String("listen", "8080", "the dashboard's [HOST:]PORT")

func main() {
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: demo [-listen PORT] BINARY")
		os.Exit(2)
	}
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	if err := run(ctx, flag.Arg(0)); err != nil && ctx.Err() == nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, binary string) error {
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, topic))
	if err != nil {
		return err
	}
	defer cluster.Close()
	address := broker.Address{Brokers: cluster.ListenAddrs(), Topic: topic}
	fmt.Printf("A simulated forum is at %v. Open the URL that is logged below; Ctrl-C ends the demo.\n", address)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return publish(ctx, address) })
	group.Go(func() error { return watch(ctx, binary, address) })
	return group.Wait()
}

func watch(ctx context.Context, binary string, address broker.Address) error {
	state, err := os.MkdirTemp("", "wordburst-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(state)
	command := exec.CommandContext(ctx, binary, "watch", address.String(), "--state", state, "--listen", *listen)
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("watch: %w", err)
	}
	return nil
}
