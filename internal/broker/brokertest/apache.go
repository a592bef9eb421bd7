package brokertest

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
)

// scriptEnv names scripts/kafka/cluster.sh, which sets it for the command that it runs.
const scriptEnv = "WORDBURST_TEST_CLUSTER"

// StartApache returns the Apache Kafka cluster that the test runs under, and skips the test if there is none.
func StartApache(t testing.TB) *Broker {
	t.Helper()
	if os.Getenv(scriptEnv) == "" {
		t.Skip("needs Apache Kafka: run make test-kafka")
	}
	return Start(t)
}

// Hosts returns each node's HOST:PORT.
func (b *Broker) Hosts() []string { return b.hosts }

// Script runs a command of cluster.sh, and returns what it prints.
func (b *Broker) Script(input string, args ...string) string {
	b.t.Helper()
	var stderr strings.Builder
	command := exec.Command(os.Getenv(scriptEnv), args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		b.t.Fatalf("%v: %v\n%s%s", args, err, output, stderr.String())
	}
	return string(output)
}

// Ask sends a request with the independent client.
func Ask[R kmsg.Response](b *Broker, request kmsg.Request) R {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	client := b.connect()
	defer client.Close()
	response, err := client.Request(ctx, request)
	must(b.t, err)
	return response.(R)
}

// Partitions returns each partition's leader and replicas.
func (b *Broker) Partitions(address broker.Address) []kmsg.MetadataResponseTopicPartition {
	b.t.Helper()
	return Ask[*kmsg.MetadataResponse](b, &kmsg.MetadataRequest{Topics: []kmsg.MetadataRequestTopic{{Topic: &address.Topic}}}).Topics[0].Partitions
}

// Committed returns a group's offsets by partition, as lag tools see them.
func (b *Broker) Committed(group string) map[int]int64 {
	b.t.Helper()
	offsets := map[int]int64{}
	for _, topic := range Ask[*kmsg.OffsetFetchResponse](b, &kmsg.OffsetFetchRequest{Group: group}).Topics {
		for _, p := range topic.Partitions {
			offsets[int(p.Partition)] = p.Offset
		}
	}
	return offsets
}

// Configure changes a setting of a topic.
func (b *Broker) Configure(address broker.Address, name, value string) {
	b.t.Helper()
	response := Ask[*kmsg.IncrementalAlterConfigsResponse](b, &kmsg.IncrementalAlterConfigsRequest{Resources: []kmsg.IncrementalAlterConfigsRequestResource{{
		ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: address.Topic,
		Configs: []kmsg.IncrementalAlterConfigsRequestResourceConfig{{Name: name, Value: &value}},
	}}})
	must(b.t, kerr.ErrorForCode(response.Resources[0].ErrorCode))
}

// Size returns the bytes that a topic takes on the brokers' disks.
func (b *Broker) Size(address broker.Address) (size int64) {
	b.t.Helper()
	asked := kmsg.DescribeLogDirsRequestTopic{Topic: address.Topic}
	for _, p := range b.Partitions(address) {
		asked.Partitions = append(asked.Partitions, p.Partition)
	}
	for _, dir := range Ask[*kmsg.DescribeLogDirsResponse](b, &kmsg.DescribeLogDirsRequest{Topics: []kmsg.DescribeLogDirsRequestTopic{asked}}).Dirs {
		for _, topic := range dir.Topics {
			for _, p := range topic.Partitions {
				size += p.Size
			}
		}
	}
	return size
}
