// Package broker is the one place that speaks to Kafka.
//
// Open returns a Topic, through which to read committed records and write
// acknowledged ones. Every call retries what waiting can mend, such as a change
// of leader or a broker that is down, and returns at once what it cannot: see
// the Err variables.
//
// It sends kafka-go's requests itself. That library's Reader delivers aborted
// records, stalls on compacted batches and skips deleted offsets in silence,
// its Writer is not idempotent and hides why a login failed, and its
// ConsumerGroup gives up its place in the group at any failure.
package broker

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math"
	"net"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
)

const (
	// DefaultPatience suits a command that someone is waiting for.
	DefaultPatience = 30 * time.Second
	// Forever is the patience that lasts as long as the context.
	Forever time.Duration = math.MaxInt64

	clientID = "wordburst"
)

// Options configure a Topic. The zero value is usable.
type Options struct {
	Security Security
	// Patience is how long one call goes on retrying after its first failure.
	// Zero means DefaultPatience.
	Patience time.Duration
	// Logger hears of every retry and recovery. Nil means slog.Default().
	Logger *slog.Logger
}

// A Topic is a client for one topic. It is safe for concurrent use.
type Topic struct {
	address   Address
	options   Options
	log       *slog.Logger
	transport *kafka.Transport
	cluster   *cluster
	producers *sync.Map // by partition
}

// Open checks the settings and reads the files they name. It does not connect:
// the first call on the Topic does.
func Open(address Address, options Options) (*Topic, error) {
	if err := address.check(); err != nil {
		return nil, err
	}
	transport, err := newTransport(address, options.Security)
	if err != nil {
		return nil, err
	}
	options.Patience = cmp.Or(options.Patience, DefaultPatience)
	return &Topic{
		address:   address,
		options:   options,
		log:       cmp.Or(options.Logger, slog.Default()).With("topic", address.String()),
		transport: transport,
		cluster:   &cluster{bootstrap: kafka.TCP(address.Brokers...)},
		producers: new(sync.Map),
	}, nil
}

// Beside returns a client for another topic of the same brokers, with the same options.
func (t *Topic) Beside(name string) (*Topic, error) {
	return Open(Address{Brokers: t.address.Brokers, Topic: name}, t.options)
}

// Close releases the connections. Nothing is buffered, so nothing is lost.
func (t *Topic) Close() { t.transport.CloseIdleConnections() }

// Address returns the address that the topic was opened with.
func (t *Topic) Address() Address { return t.address }

// Logger returns a logger that names the topic.
func (t *Topic) Logger() *slog.Logger { return t.log }

// String returns the topic's address.
func (t *Topic) String() string { return t.address.String() }

func newTransport(address Address, security Security) (*kafka.Transport, error) {
	for _, broker := range address.Brokers {
		if err := security.permit(broker); err != nil {
			return nil, err
		}
	}
	config, configErr := security.tlsConfig()
	mechanism, mechanismErr := security.mechanism()
	return &kafka.Transport{
		Dial:           security.dial,
		ClientID:       clientID,
		MetadataTopics: []string{address.Topic},
		TLS:            config,
		SASL:           mechanism,
	}, errors.Join(configErr, mechanismErr)
}

// dial checks every broker, since one on loopback may refer us to others that are not.
func (s Security) dial(ctx context.Context, network, broker string) (net.Conn, error) {
	if err := s.permit(broker); err != nil {
		return nil, err
	}
	return new(net.Dialer).DialContext(ctx, network, broker)
}
