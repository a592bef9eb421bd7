package broker

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/segmentio/kafka-go/sasl"
	"github.com/segmentio/kafka-go/sasl/plain"
	"github.com/segmentio/kafka-go/sasl/scram"
)

// PasswordEnv is the environment variable that holds the SASL password.
const PasswordEnv = "WORDBURST_KAFKA_PASSWORD"

// Security says how to encrypt and log in; the zero value does neither.
// It holds no secret, so it is safe to print and to store.
type Security struct {
	TLS      bool   // implied by any of the three files below
	CAFile   string // PEM certificates to trust in place of the system's
	CertFile string // PEM client certificate
	KeyFile  string // its PEM key

	SASL         string // plain, scram-sha-256, scram-sha-512 or oauthbearer, in either case
	User         string
	PasswordFile string // read in place of PasswordEnv
	TokenFile    string // for oauthbearer, read at each login

	// AllowCleartextPassword permits PLAIN and OAUTHBEARER without TLS beyond loopback.
	AllowCleartextPassword bool
}

func (s Security) encrypted() bool {
	return s.TLS || s.CAFile != "" || s.CertFile != "" || s.KeyFile != ""
}

// tlsConfig returns nil for a connection without TLS.
func (s Security) tlsConfig() (*tls.Config, error) {
	if !s.encrypted() {
		return nil, nil
	}
	roots, rootsErr := s.roots()
	certificates, certificatesErr := s.clientCertificates()
	config := &tls.Config{RootCAs: roots, Certificates: certificates, MinVersion: tls.VersionTLS12}
	return config, errors.Join(rootsErr, certificatesErr)
}

func (s Security) roots() (*x509.CertPool, error) {
	if s.CAFile == "" {
		return nil, nil
	}
	pem, err := os.ReadFile(s.CAFile)
	if err != nil {
		return nil, fmt.Errorf("reading the CA file: %w", err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("the CA file %s holds no PEM certificate", s.CAFile)
	}
	return roots, nil
}

func (s Security) clientCertificates() ([]tls.Certificate, error) {
	if s.CertFile == "" && s.KeyFile == "" {
		return nil, nil
	}
	if s.CertFile == "" || s.KeyFile == "" {
		return nil, errors.New("a client certificate needs both its certificate file (--kafka-cert) and its key file (--kafka-key)")
	}
	certificate, err := tls.LoadX509KeyPair(s.CertFile, s.KeyFile)
	if err != nil {
		return nil, fmt.Errorf("reading the client certificate %s: %w", s.CertFile, err)
	}
	return []tls.Certificate{certificate}, nil
}

// mechanism returns nil for a connection without a login.
func (s Security) mechanism() (sasl.Mechanism, error) {
	if s.SASL == "" && s.User == "" && s.PasswordFile == "" && s.TokenFile == "" {
		return nil, nil
	}
	if s.usesToken() != (s.TokenFile != "") {
		return nil, errors.New("--kafka-sasl oauthbearer and --kafka-token-file go together")
	} else if s.usesToken() {
		_, err := tokenFile(s.TokenFile).read()
		return tokenFile(s.TokenFile), err
	}
	hash, known := hashes[strings.ToLower(s.SASL)]
	if !known || s.User == "" {
		return nil, errors.New("a Kafka login needs a user (--kafka-user) and a SASL mechanism (--kafka-sasl): plain, scram-sha-256 or scram-sha-512; or oauthbearer with --kafka-token-file")
	}
	password, err := s.password()
	if err != nil {
		return nil, err
	}
	return newMechanism(hash, s.User, password)
}

func (s Security) usesToken() bool { return strings.EqualFold(s.SASL, tokenMechanism) }

// hashes gives each SASL mechanism's hash; PLAIN has none.
var hashes = map[string]scram.Algorithm{"plain": nil, "scram-sha-256": scram.SHA256, "scram-sha-512": scram.SHA512}

func newMechanism(hash scram.Algorithm, user, password string) (sasl.Mechanism, error) {
	if hash == nil { // a pointer, because fmt does not follow a nested one
		return &plain.Mechanism{Username: user, Password: password}, nil
	}
	mechanism, err := scram.Mechanism(hash, user, password)
	if err != nil { // not wrapped, because it quotes the password
		return nil, errors.New("the Kafka user or password holds a character that SCRAM forbids")
	}
	return mechanism, nil
}

func (s Security) password() (string, error) {
	password := os.Getenv(PasswordEnv)
	if s.PasswordFile != "" {
		content, err := os.ReadFile(s.PasswordFile)
		if err != nil {
			return "", fmt.Errorf("reading the password file: %w", err)
		}
		password = strings.TrimRight(string(content), "\r\n")
	}
	if password == "" {
		return "", errors.New("the Kafka password is empty: put it in " + PasswordEnv + " or in the file of --kafka-password-file")
	}
	return password, nil
}

// permit refuses a broker that the password would reach over a network in the clear.
func (s Security) permit(broker string) error {
	sendsSecret := strings.EqualFold(s.SASL, "plain") || s.usesToken()
	if !sendsSecret || s.encrypted() || s.AllowCleartextPassword || isLoopback(broker) {
		return nil
	}
	return fmt.Errorf("%w to %s: turn on TLS with --kafka-tls, use SCRAM, or allow it with --kafka-cleartext", ErrCleartext, broker)
}

func isLoopback(broker string) bool {
	host, _, _ := net.SplitHostPort(broker)
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
