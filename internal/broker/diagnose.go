package broker

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
)

// An outlook says whether waiting can mend a failure.
type outlook int

const (
	transient outlook = iota
	doubtful          // permanent, unless a restart only made it look so
	missing           // permanent, unless the broker has yet to hear of the topic or partition
	permanent
)

// diagnose judges a failure, and restates it with its cause and the way on.
func (t *Topic) diagnose(ctx context.Context, err error) (outlook, error) {
	switch {
	case isAny(err, ErrCleartext, ErrOffsetLost, errTokenFile):
		return permanent, err
	case isAny(err, ErrBeyondEnd):
		return doubtful, err
	case isAny(err, kafka.UnknownTopicOrPartition, protocol.ErrNoTopic):
		return missing, fmt.Errorf("%w: check its name, or create it, as wordburst publish --to does", ErrNoTopic)
	case isAny(err, ErrNoPartition, protocol.ErrNoPartition):
		return missing, fmt.Errorf("%w: if it was recreated with fewer, discard the saved offsets and start again", ErrNoPartition)
	case hasType[kafka.Error](err):
		return t.diagnoseRefusal(err)
	case hasType[*tls.CertificateVerificationError](err):
		return permanent, fmt.Errorf("%w (%w): give the CA file that signed the broker's certificate (--kafka-ca), and use a host name that it lists", ErrTLS, err)
	case isTLSAlert(err):
		return doubtful, fmt.Errorf("%w (%w): the broker may want a client certificate (--kafka-cert, --kafka-key), signed by a CA that it trusts", ErrTLS, err)
	case isSilence(err), hasType[tls.RecordHeaderError](err):
		return t.diagnoseSilence(ctx, err)
	}
	return transient, err
}

// diagnoseRefusal judges an error code from the broker.
func (t *Topic) diagnoseRefusal(err error) (outlook, error) {
	code, _ := errors.AsType[kafka.Error](err)
	switch code {
	case kafka.SASLAuthenticationFailed:
		return permanent, t.options.Security.loginRefused()
	case kafka.UnsupportedSASLMechanism, kafka.IllegalSASLState:
		return permanent, fmt.Errorf("%w: it does not offer SASL %s on this port; use a mechanism that it does (--kafka-sasl)", ErrLogin, t.options.Security.SASL)
	case kafka.TopicAuthorizationFailed, kafka.ClusterAuthorizationFailed:
		return permanent, fmt.Errorf("%w: ask its operator to grant this user rights to the topic", ErrDenied)
	case kafka.GroupAuthorizationFailed:
		return permanent, fmt.Errorf("%w: ask its operator to grant this user the right to read as this group", ErrDenied)
	case kafka.InconsistentGroupProtocol:
		return permanent, errors.New("other programs consume under this group's name: give --group a name of its own")
	case kafka.InvalidSessionTimeout:
		return permanent, errors.New("the broker refuses this --session-timeout: by default it takes 6s to 30m")
	case kafka.OffsetNotAvailable: // which kafka-go has no words for
		return transient, fmt.Errorf("%wthe partition's new leader is catching up", err)
	case kafka.BrokerNotAvailable, kafka.ReplicaNotAvailable, kafka.FencedLeaderEpoch:
		return transient, err
	}
	if code.Temporary() {
		return transient, err
	}
	return permanent, err
}

// diagnoseSilence looks into a broker that hung up or never answered. That is
// how one goes down, but also how it meets a wrong choice of TLS or a bad login.
func (t *Topic) diagnoseSilence(ctx context.Context, err error) (outlook, error) {
	encrypted := t.options.Security.encrypted()
	for _, broker := range t.address.Brokers {
		plain := answers(ctx, broker, nil) // first, because a broker without TLS may sit on a handshake
		switch {
		case plain && encrypted:
			return permanent, fmt.Errorf("%w: %s does not use it; turn TLS off (no --kafka-tls, --kafka-ca or --kafka-cert), or use the broker's TLS port", ErrTLS, broker)
		case plain, encrypted && answers(ctx, broker, t.transport.TLS):
			if t.dropsSession(ctx, broker) {
				return doubtful, t.options.Security.loginRefused()
			}
			return transient, err
		case !encrypted && offersTLS(ctx, broker):
			return permanent, fmt.Errorf("%w: %s expects it; turn TLS on with --kafka-tls or --kafka-ca", ErrTLS, broker)
		}
	}
	return transient, err
}

func (s Security) loginRefused() error {
	if s.SASL == "" {
		return fmt.Errorf("%w: it seems to require SASL; give a mechanism, a user and a password (--kafka-sasl, --kafka-user, --kafka-password-file)", ErrLogin)
	}
	if s.usesToken() {
		return fmt.Errorf("%w by SASL %s: check that the token in %s (--kafka-token-file) is current, and meant for this cluster", ErrLogin, s.SASL, s.TokenFile)
	}
	source := cmp.Or(s.PasswordFile, PasswordEnv)
	return fmt.Errorf("%w of user %q by SASL %s: check --kafka-user, --kafka-sasl, and the password in %s (--kafka-password-file)", ErrLogin, s.User, s.SASL, source)
}

// isTLSAlert reports whether the other side ended the handshake and said why.
func isTLSAlert(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "remote error"
}

func isSilence(err error) bool {
	return isHangUp(err) || isTimeout(err)
}

func isHangUp(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	broken := ok && (op.Op == "read" || op.Op == "write") && !op.Timeout()
	return broken || isAny(err, io.EOF, io.ErrUnexpectedEOF)
}

func isTimeout(err error) bool {
	network, ok := errors.AsType[net.Error](err)
	return ok && network.Timeout()
}
