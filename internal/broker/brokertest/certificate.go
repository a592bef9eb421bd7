package brokertest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
)

// A Certificate is self-signed for 127.0.0.1, so it serves as a broker's, as a client's, and as its own CA.
type Certificate struct {
	CertFile, KeyFile string
	pair              tls.Certificate
}

// NewCertificate writes a new certificate and its key to temporary PEM files.
func NewCertificate(t testing.TB) Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	c := Certificate{CertFile: writePEM(t, "CERTIFICATE", selfSign(t, key)), KeyFile: writePEM(t, "PRIVATE KEY", keyDER)}
	c.pair, err = tls.LoadX509KeyPair(c.CertFile, c.KeyFile)
	must(t, err)
	return c
}

// Serve is the option for StartFake to use TLS with c. If any clients are given, it admits only those.
func (c Certificate) Serve(clients ...Certificate) kfake.Opt {
	config := &tls.Config{Certificates: []tls.Certificate{c.pair}, ClientCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
	for _, client := range clients {
		config.ClientAuth = tls.RequireAndVerifyClientCert
		config.ClientCAs.AddCert(client.pair.Leaf)
	}
	return kfake.TLS(config)
}

func selfSign(t testing.TB, key *ecdsa.PrivateKey) []byte {
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: rand.Text()},
		NotBefore:             time.Now().Add(-time.Hour),
		NotAfter:              time.Now().Add(24 * time.Hour),
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
		KeyUsage:              x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
		IsCA:                  true,
		BasicConstraintsValid: true,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	return der
}

func writePEM(t testing.TB, kind string, der []byte) string {
	path := filepath.Join(t.TempDir(), "test.pem")
	must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
	return path
}
