package broker

import (
	"context"
	"io"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
)

const anyBroker = -1

// roundTrip sends a request whose response has the type R.
func roundTrip[R kafka.Response](ctx context.Context, t *Topic, request kafka.Request) (R, error) {
	message, err := t.transport.RoundTrip(ctx, t.cluster.addr(), request)
	response, _ := message.(R)
	return response, err
}

// A direct request goes to the given broker, where the transport would first look for a coordinator.
type direct struct {
	kafka.Request
	broker int32
}

func (d direct) Broker(protocol.Cluster) (protocol.Broker, error) {
	return protocol.Broker{ID: d.broker}, nil
}

func (direct) Required(map[protocol.ApiKey]int16) bool { return true }

func (d direct) RawExchange(conn io.ReadWriter) (protocol.Message, error) {
	if d.ApiKey() == protocol.Heartbeat { // kafka-go misreads the error code of every later version
		return protocol.RoundTrip(conn, 0, 0, clientID, d.Request)
	}
	return conn.(*protocol.Conn).RoundTrip(d.Request)
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}

func milliseconds(d time.Duration) int32 { return int32(d.Milliseconds()) }
