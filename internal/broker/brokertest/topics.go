package brokertest

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
)

const timeout = time.Minute

// CreateTopic creates a topic with a name of its own. The config may be nil.
func (b *Broker) CreateTopic(partitions int, config map[string]string) broker.Address {
	b.t.Helper()
	address := b.NewAddress()
	if b.Fake != nil {
		must(b.t, b.Fake.CreateTopic(address.Topic, int32(partitions), config))
		return address
	}
	topic, err := broker.Open(address, broker.Options{})
	must(b.t, err)
	defer topic.Close()
	_, err = topic.Create(b.t.Context(), broker.Layout{Partitions: partitions, Config: config})
	must(b.t, err)
	return address
}

// Recreate deletes a fake broker's topic, and creates it again, empty.
func (b *Broker) Recreate(address broker.Address, partitions int) {
	b.t.Helper()
	must(b.t, b.Fake.DeleteTopic(address.Topic))
	must(b.t, b.Fake.CreateTopic(address.Topic, int32(partitions), nil))
}

// GrowTopic adds partitions until the topic has so many.
func (b *Broker) GrowTopic(address broker.Address, partitions int) {
	b.t.Helper()
	client := b.connect()
	defer client.Close()
	request := kmsg.NewPtrCreatePartitionsRequest()
	request.Topics = []kmsg.CreatePartitionsRequestTopic{{Topic: address.Topic, Count: int32(partitions)}}
	response, err := request.RequestWith(b.t.Context(), client)
	must(b.t, err)
	must(b.t, kerr.ErrorForCode(response.Topics[0].ErrorCode))
}

// Produce writes messages to a partition, in as few batches as they fit.
func (b *Broker) Produce(address broker.Address, partition int, messages ...broker.Message) {
	b.t.Helper()
	client := b.connect(kgo.DefaultProduceTopic(address.Topic))
	defer client.Close()
	b.produce(client, partition, messages)
}

// Values returns a message without a key for each value.
func Values(values ...string) []broker.Message {
	messages := make([]broker.Message, len(values))
	for i, value := range values {
		messages[i].Value = []byte(value)
	}
	return messages
}

// A Producer writes transactions to one topic, one after another.
type Producer struct {
	broker *Broker
	client *kgo.Client
	id     string
	open   bool
}

// Transactional returns a new Producer.
func (b *Broker) Transactional(address broker.Address) *Producer {
	b.t.Helper()
	id := rand.Text()
	client := b.connect(kgo.DefaultProduceTopic(address.Topic), kgo.TransactionalID(id), kgo.TransactionTimeout(5*timeout))
	b.t.Cleanup(client.Close)
	return &Producer{broker: b, client: client, id: id}
}

// Produce writes messages in the open transaction, and begins one if there is none.
func (p *Producer) Produce(partition int, messages ...broker.Message) *Producer {
	p.broker.t.Helper()
	if !p.open {
		must(p.broker.t, p.client.BeginTransaction())
		p.open = true
	}
	p.broker.produce(p.client, partition, messages)
	return p
}

// Commit commits the open transaction.
func (p *Producer) Commit() { p.end(kgo.TryCommit) }

// Abort aborts the open transaction, whose records stay in the log.
func (p *Producer) Abort() { p.end(kgo.TryAbort) }

func (p *Producer) end(how kgo.TransactionEndTry) {
	p.open = false
	must(p.broker.t, p.client.EndTransaction(p.broker.t.Context(), how))
	for p.broker.Fake == nil && !p.hasEnded() { // Kafka answers first, and then writes the markers
		time.Sleep(10 * time.Millisecond)
	}
}

func (p *Producer) hasEnded() bool {
	request := kmsg.DescribeTransactionsRequest{TransactionalIDs: []string{p.id}}
	response, err := request.RequestWith(p.broker.t.Context(), p.client)
	must(p.broker.t, err)
	return !strings.HasPrefix(response.TransactionStates[0].State, "Prepare")
}

func (b *Broker) connect(options ...kgo.Opt) *kgo.Client {
	b.t.Helper()
	client, err := kgo.NewClient(append(options,
		kgo.SeedBrokers(b.hosts...),
		kgo.RecordPartitioner(kgo.ManualPartitioner()),
		kgo.ProducerBatchCompression(kgo.ZstdCompression()),
		kgo.RequestTimeoutOverhead(timeout),
		kgo.ManualFlushing(),
		kgo.MaxBufferedRecords(1<<30),
	)...)
	must(b.t, err)
	return client
}

func (b *Broker) produce(client *kgo.Client, partition int, messages []broker.Message) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), timeout)
	defer cancel()
	outcome := kgo.AbortingFirstErrPromise(client)
	for _, message := range messages {
		client.Produce(ctx, record(partition, message), outcome.Promise())
	}
	must(b.t, client.Flush(ctx))
	must(b.t, outcome.Err())
}

func record(partition int, m broker.Message) *kgo.Record {
	r := &kgo.Record{Partition: int32(partition), Key: m.Key, Value: m.Value, Timestamp: m.Time}
	for _, header := range m.Headers {
		r.Headers = append(r.Headers, kgo.RecordHeader(header))
	}
	return r
}

func (b *Broker) deleteReal(topic string) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	client := b.connect()
	defer client.Close()
	request := kmsg.NewPtrDeleteTopicsRequest()
	request.TopicNames, request.Topics = []string{topic}, []kmsg.DeleteTopicsRequestTopic{{Topic: &topic}}
	if _, err := request.RequestWith(ctx, client); err != nil {
		b.t.Logf("leaving topic %s behind: %v", topic, err)
	}
}
