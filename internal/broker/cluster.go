package broker

import (
	"net"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/metadata"
)

// A cluster is what a Topic has learnt of its brokers.
type cluster struct {
	mu         sync.Mutex
	bootstrap  net.Addr // whom the transport asks for metadata
	discovered []metadata.ResponseBroker

	hasTopic  atomic.Bool // a broker has shown the topic, or created it
	throttled sync.Once
}

// remember has the transport also ask the brokers that the cluster has named, so that those of the address may go.
func (t *Topic) remember(brokers []metadata.ResponseBroker) {
	c := t.cluster
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(brokers) == 0 || slices.Equal(brokers, c.discovered) {
		return
	}
	hosts := slices.Clone(t.address.Brokers)
	for _, b := range brokers {
		if host := net.JoinHostPort(b.Host, strconv.Itoa(int(b.Port))); !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	c.discovered = brokers
	if bootstrap := kafka.TCP(hosts...); bootstrap.String() != c.bootstrap.String() {
		c.bootstrap = bootstrap
		t.transport.CloseIdleConnections()
	}
}

func (c *cluster) addr() net.Addr {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bootstrap
}

func (t *Topic) client() *kafka.Client {
	return &kafka.Client{Addr: t.cluster.addr(), Transport: t.transport, Timeout: requestTimeout}
}
