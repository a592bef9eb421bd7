package broker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/sasl"
)

const tokenMechanism = "OAUTHBEARER"

var errTokenFile = errors.New("cannot use --kafka-token-file")

// A tokenFile logs in as RFC 7628 says, with what the file holds at that moment, so another program can renew it.
type tokenFile string

func (tokenFile) Name() string { return tokenMechanism }

func (f tokenFile) Start(context.Context) (sasl.StateMachine, []byte, error) {
	token, err := f.read()
	return f, []byte("n,,\x01auth=Bearer " + token + "\x01\x01"), err
}

// Next gets a challenge only if the token was refused.
func (tokenFile) Next(_ context.Context, challenge []byte) (done bool, response []byte, err error) {
	if len(challenge) > 0 {
		return false, nil, kafka.SASLAuthenticationFailed
	}
	return true, nil, nil
}

func (f tokenFile) read() (string, error) {
	content, err := os.ReadFile(string(f))
	if err != nil {
		return "", fmt.Errorf("%w: %w", errTokenFile, err)
	}
	token := strings.TrimSpace(strings.TrimPrefix(string(content), "\ufeff"))
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fmt.Errorf("%w: %s must hold the token alone, on one line", errTokenFile, f)
	}
	return token, nil
}
