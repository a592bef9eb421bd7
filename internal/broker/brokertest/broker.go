// Package brokertest gives tests a Kafka broker: kfake on loopback, or a real
// one. It fills topics with franz-go, a client independent of the one under test.
package brokertest

import (
	"context"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"

	"wordburst/internal/broker"
)

// Env is the environment variable that names a real broker without TLS or
// SASL, as HOST:PORT[,HOST:PORT…]. Tests create and delete topics on it.
const Env = "WORDBURST_TEST_BROKER"

// A Broker serves one test, and is cleaned up with it. Its methods fail the
// test on any error, so call them from the test's own goroutine.
type Broker struct {
	// Fake injects faults, compacts and applies retention.
	// It is nil for a real broker, and between Stop and Restart.
	Fake *kfake.Cluster

	t       testing.TB
	hosts   []string
	options []kfake.Opt

	stopCleaner func()
}

// Start returns the real broker that Env names, or else a fake one.
func Start(t testing.TB) *Broker {
	t.Helper()
	if hosts := os.Getenv(Env); hosts != "" {
		return &Broker{t: t, hosts: strings.Split(hosts, ",")}
	}
	return StartFake(t)
}

// StartFake is for a test that must control its broker. It has one node, unless the options say otherwise.
func StartFake(t testing.TB, options ...kfake.Opt) *Broker {
	t.Helper()
	if os.Getenv(scriptEnv) != "" {
		t.Skip("needs a fake broker: run make test")
	}
	defaults := []kfake.Opt{kfake.NumBrokers(1), kfake.DataDir(t.TempDir()), kfake.ListenFn(listen)}
	b := &Broker{t: t, options: slices.Concat(defaults, options)}
	b.launch()
	t.Cleanup(b.Stop)
	return b
}

// Stop shuts a fake broker down.
func (b *Broker) Stop() {
	if b.stopCleaner != nil {
		b.stopCleaner()
	}
	if b.Fake != nil {
		b.Fake.Close()
		b.Fake = nil
	}
}

// CompactOften compacts a fake broker until it stops. kfake answers nobody meanwhile, so this
// rests for longer than it works: on a slow machine, kfake's own timer leaves no time for requests.
func (b *Broker) CompactOften() {
	ctx, cancel := context.WithCancel(b.t.Context())
	var cleaner sync.WaitGroup
	b.stopCleaner = func() { cancel(); cleaner.Wait() }
	cleaner.Go(func() {
		for ctx.Err() == nil {
			began := time.Now()
			b.Fake.Compact()
			select {
			case <-ctx.Done():
			case <-time.After(max(time.Second, 3*time.Since(began))):
			}
		}
	})
}

// Restart stops a fake broker if it is running, and starts it on the same ports with its data.
func (b *Broker) Restart() {
	b.t.Helper()
	if b.options == nil {
		b.t.Fatal("only a broker from StartFake can be restarted")
	}
	b.Stop()
	var ports []int
	for _, host := range b.hosts {
		ports = append(ports, int(netip.MustParseAddrPort(host).Port()))
	}
	b.launch(kfake.Ports(ports...))
}

// NewAddress returns the address of a topic that does not exist yet.
func (b *Broker) NewAddress() broker.Address {
	address := broker.Address{Brokers: b.hosts, Topic: "wordburst-test-" + strings.ToLower(rand.Text()[:10])}
	if b.options == nil {
		b.t.Cleanup(func() { b.deleteReal(address.Topic) })
	}
	return address
}

func (b *Broker) launch(more ...kfake.Opt) {
	b.t.Helper()
	cluster, err := kfake.NewCluster(slices.Concat(b.options, more)...)
	must(b.t, err)
	b.Fake, b.hosts = cluster, cluster.ListenAddrs()
}

// listen picks a port below those that the system hands out by itself, any of
// which another connection might take while the broker is stopped.
func listen(network, address string) (listener net.Listener, err error) {
	if !strings.HasSuffix(address, ":0") {
		return net.Listen(network, address)
	}
	for range 100 {
		listener, err = net.Listen(network, fmt.Sprintf("127.0.0.1:%d", 12000+mathrand.N(20000)))
		if err == nil {
			break
		}
	}
	return listener, err
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
