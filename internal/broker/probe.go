package broker

import (
	"context"
	"crypto/tls"
	"net"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/apiversions"
	"github.com/segmentio/kafka-go/protocol/metadata"
)

const probeTimeout = 3 * time.Second

// answers reports whether the broker answers the one request that needs no login.
func answers(ctx context.Context, broker string, config *tls.Config) bool {
	return greet(ctx, broker, config) == nil
}

// offersTLS reports whether the broker takes part in a TLS handshake, trusted or not.
func offersTLS(ctx context.Context, broker string) bool {
	err := greet(ctx, broker, &tls.Config{MinVersion: tls.VersionTLS12})
	return err == nil || hasType[*tls.CertificateVerificationError](err) || isTLSAlert(err)
}

// greet asks for the broker's API versions, over TLS unless config is nil. It sends no password.
func greet(ctx context.Context, broker string, config *tls.Config) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	dial := new(net.Dialer).DialContext
	if config != nil {
		dial = (&tls.Dialer{Config: config}).DialContext
	}
	conn, err := dial(ctx, "tcp", broker)
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	_, err = protocol.NewConn(conn, clientID).RoundTrip(new(apiversions.Request))
	return err
}

// dropsSession reports whether the broker hangs up on a new session before its first real answer.
func (t *Topic) dropsSession(ctx context.Context, broker string) bool {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	shared := t.transport
	fresh := &kafka.Transport{Dial: shared.Dial, ClientID: clientID, MetadataTopics: shared.MetadataTopics, TLS: shared.TLS, SASL: shared.SASL}
	defer fresh.CloseIdleConnections()
	_, err := fresh.RoundTrip(ctx, kafka.TCP(broker), new(metadata.Request))
	return isHangUp(err)
}
