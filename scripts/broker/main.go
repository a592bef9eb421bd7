// Command broker runs a fake Kafka broker on loopback, to try wordburst with only Go.
// It prints the address of each topic once it is ready, and runs until interrupted.
//
//	go run ./scripts/broker -port 9092 posts:8 words:1:compact
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"strconv"
	"syscall"

	"github.com/twmb/franz-go/pkg/kfake"

	"wordburst/internal/broker"
)

const topicForm = "TOPIC[:PARTITIONS][:compact]"

var topicSpec = regexp.MustCompile(`^([\w.-]+)(?::([1-9]\d{0,3}))?(:compact)?$`)

func main() {
	port := flag.Int("port", 9092, "the port on 127.0.0.1, or 0 for any free one")
	data := flag.String("data", "", "a folder that keeps the topics between runs (default: memory)")
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: broker [flags] %s…\n", topicForm)
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := serve(*port, *data, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "broker:", err)
		os.Exit(1)
	}
}

func serve(port int, data string, topics []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	cluster, err := kfake.NewCluster(kfake.Ports(port), kfake.DataDir(data))
	if err != nil {
		return err
	}
	defer cluster.Close()
	for _, spec := range topics {
		if err := create(cluster, spec); err != nil {
			return err
		}
	}
	fmt.Fprintln(os.Stderr, "listening on", cluster.ListenAddrs()[0])
	<-ctx.Done()
	return nil
}

func create(cluster *kfake.Cluster, spec string) error {
	name, partitions, config, err := parse(spec)
	if err == nil && cluster.TopicInfo(name) == nil {
		err = cluster.CreateTopic(name, int32(partitions), config)
	}
	if err == nil {
		fmt.Println(broker.Address{Brokers: cluster.ListenAddrs(), Topic: name})
	}
	return err
}

func parse(spec string) (name string, partitions int, config map[string]string, err error) {
	parts := topicSpec.FindStringSubmatch(spec)
	if parts == nil {
		return "", 0, nil, fmt.Errorf("%q is not of the form %s", spec, topicForm)
	}
	if parts[3] != "" {
		config = map[string]string{"cleanup.policy": "compact"}
	}
	partitions, _ = strconv.Atoi(parts[2]) // digits, or absent
	return parts[1], max(partitions, 1), config, nil
}
