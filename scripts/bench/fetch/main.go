// Command fetch reads a topic to its end and discards it: the baseline for reading a topic.
// No partition may be empty.
//
//	fetch kafka://HOST:PORT/TOPIC PARTITIONS
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"wordburst/internal/broker"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: fetch kafka://HOST:PORT/TOPIC PARTITIONS")
		os.Exit(2)
	}
	records, err := fetch(os.Args[1], os.Args[2])
	if err != nil {
		fmt.Fprintln(os.Stderr, "fetch:", err)
		os.Exit(1)
	}
	fmt.Println(records, "records")
}

func fetch(topic, partitions string) (records int, err error) {
	address, addressErr := broker.ParseAddress(topic)
	unfinished, countErr := strconv.Atoi(partitions)
	if err := errors.Join(addressErr, countErr); err != nil {
		return 0, err
	}
	client, err := kgo.NewClient(kgo.SeedBrokers(address.Brokers...), kgo.ConsumeTopics(address.Topic))
	if err != nil {
		return 0, err
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for unfinished > 0 && err == nil {
		fetches := client.PollFetches(ctx)
		fetches.EachPartition(func(p kgo.FetchTopicPartition) {
			if n := len(p.Records); n > 0 && p.Records[n-1].Offset+1 == p.HighWatermark {
				unfinished--
			}
		})
		records, err = records+fetches.NumRecords(), fetches.Err()
	}
	return records, err
}
