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

// remember notes the brokers that the cluster has named, to fall back on when those of the address are away.
func (c *cluster) remember(brokers []metadata.ResponseBroker) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(brokers) > 0 {
		c.discovered = brokers
	}
}

func (c *cluster) addr() net.Addr {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bootstrap
}

// reconnect makes the transport ask again, of any broker: it caches leaders and failures alike.
func (t *Topic) reconnect() {
	c, hosts := t.cluster, slices.Clone(t.address.Brokers)
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, b := range c.discovered {
		hosts = append(hosts, net.JoinHostPort(b.Host, strconv.Itoa(int(b.Port))))
	}
	c.bootstrap = kafka.TCP(hosts...)
	t.transport.CloseIdleConnections()
}

func (t *Topic) client() *kafka.Client {
	return &kafka.Client{Addr: t.cluster.addr(), Transport: t.transport, Timeout: requestTimeout}
}
