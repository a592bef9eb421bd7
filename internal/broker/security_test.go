package broker_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

const password = "hunter2 correct horse"

// unopened is for tests of Open alone, which connects to nothing.
var unopened = broker.Address{Brokers: []string{"127.0.0.1:9092"}, Topic: "posts"}

func login(t *testing.T, mechanism, password string) broker.Security {
	path := filepath.Join(t.TempDir(), "password")
	must(t, os.WriteFile(path, []byte(password+"\r\n"), 0o600))
	return broker.Security{SASL: strings.ToLower(mechanism), User: "ann", PasswordFile: path}
}

func withLogin(t *testing.T, mechanism string, more ...kfake.Opt) broker.Address {
	return brokertest.StartFake(t, append(more, kfake.EnableSASL(), kfake.Superuser(mechanism, "ann", password))...).CreateTopic(1, nil)
}

func works(t *testing.T, address broker.Address, security broker.Security) {
	t.Helper()
	topic := openWith(t, address, broker.Options{Security: security})
	must(t, topic.Write(t.Context(), values("hello")...))
	equal(t, "records", text(readAll(t, topic, 0)), "hello")
}

// refused checks that a write stops by itself, however patient, and keeps the password out of its error.
func refused(t *testing.T, address broker.Address, security broker.Security, cause error, phrase string) {
	t.Helper()
	err := openWith(t, address, broker.Options{Security: security, Patience: broker.Forever}).Write(t.Context(), values("hello")...)
	failsWith(t, err, cause, phrase)
	equal(t, "password shown", strings.Contains(err.Error(), "hunter2"), false)
}

func TestTLS(t *testing.T) {
	t.Parallel()
	server := brokertest.NewCertificate(t)
	address := brokertest.StartFake(t, server.Serve()).CreateTopic(1, nil)
	works(t, address, broker.Security{CAFile: server.CertFile})
	refused(t, address, broker.Security{}, broker.ErrTLS, "turn TLS on")
	refused(t, address, broker.Security{TLS: true}, broker.ErrTLS, "give the CA file")
	refused(t, address, broker.Security{CAFile: brokertest.NewCertificate(t).CertFile}, broker.ErrTLS, "give the CA file")
}

func TestTLSToBrokerWithout(t *testing.T) {
	t.Parallel()
	refused(t, brokertest.StartFake(t).CreateTopic(1, nil), broker.Security{TLS: true}, broker.ErrTLS, "turn TLS off")
}

func TestClientCertificate(t *testing.T) {
	t.Parallel()
	server, client, stranger := brokertest.NewCertificate(t), brokertest.NewCertificate(t), brokertest.NewCertificate(t)
	address := brokertest.StartFake(t, server.Serve(client)).CreateTopic(1, nil)
	as := func(c brokertest.Certificate) broker.Security {
		return broker.Security{CAFile: server.CertFile, CertFile: c.CertFile, KeyFile: c.KeyFile}
	}
	works(t, address, as(client))
	refused(t, address, as(stranger), broker.ErrTLS, "client certificate")
	refused(t, address, as(brokertest.Certificate{}), broker.ErrTLS, "client certificate")
}

func TestSASL(t *testing.T) {
	t.Parallel()
	for _, mechanism := range []string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"} {
		t.Run(mechanism, func(t *testing.T) {
			address := withLogin(t, mechanism)
			works(t, address, login(t, mechanism, password))
			refused(t, address, login(t, mechanism, "hunter2 wrong"), broker.ErrLogin, `user "ann"`)
		})
	}
}

func TestLoginMissing(t *testing.T) {
	t.Parallel()
	refused(t, withLogin(t, "PLAIN"), broker.Security{}, broker.ErrLogin, "require SASL")
}

// Apache Kafka answers a wrong password with an error code, where kfake hangs up.
func TestLoginRefusedByCode(t *testing.T) {
	t.Parallel()
	b := brokertest.StartFake(t, kfake.EnableSASL())
	b.Fake.ControlKey(kmsg.SASLAuthenticate.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		b.Fake.KeepControl()
		response := request.ResponseKind().(*kmsg.SASLAuthenticateResponse)
		response.ErrorCode = kerr.SaslAuthenticationFailed.Code
		return response, nil, true
	})
	refused(t, b.CreateTopic(1, nil), login(t, "PLAIN", password), broker.ErrLogin, "the password in")
}

func TestPasswordFromEnvironmentOverTLS(t *testing.T) {
	t.Setenv(broker.PasswordEnv, password)
	server := brokertest.NewCertificate(t)
	address, security := withLogin(t, "PLAIN", server.Serve()), broker.Security{CAFile: server.CertFile, SASL: "PLAIN", User: "ann"}
	works(t, address, security)
	t.Setenv(broker.PasswordEnv, "hunter2 wrong")
	refused(t, address, security, broker.ErrLogin, broker.PasswordEnv)
}

func TestPasswordNeverPrints(t *testing.T) {
	for _, mechanism := range []string{"plain", "scram-sha-512"} {
		options := broker.Options{Security: login(t, mechanism, password)}
		topic := openWith(t, unopened, options)
		shown, err := json.Marshal([]any{options, topic})
		must(t, err)
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q"} {
			shown = fmt.Appendf(shown, verb, []any{options, topic, *topic})
		}
		equal(t, "password shown", strings.Contains(string(shown), "hunter2"), false)
	}
}

func TestPlainNeedsTLSBeyondLoopback(t *testing.T) {
	remote := broker.Address{Brokers: []string{"localhost:9092", "[::1]:9092", "kafka.invalid:9092"}, Topic: "posts"}
	plain := login(t, "plain", password)
	_, err := broker.Open(remote, broker.Options{Security: plain})
	failsWith(t, err, broker.ErrCleartext, "kafka.invalid:9092")
	_, err = broker.Open(remote, broker.Options{Security: broker.Security{SASL: "oauthbearer", TokenFile: plain.PasswordFile}})
	failsWith(t, err, broker.ErrCleartext, "kafka.invalid:9092")

	encrypted, allowed := plain, plain
	encrypted.TLS, allowed.AllowCleartextPassword = true, true
	for _, security := range []broker.Security{encrypted, allowed, login(t, "scram-sha-256", password)} {
		openWith(t, remote, broker.Options{Security: security})
	}
}

func TestUnusableSecurityFailsOnOpen(t *testing.T) {
	t.Setenv(broker.PasswordEnv, "")
	c, absent := brokertest.NewCertificate(t), filepath.Join(t.TempDir(), "absent")
	for phrase, security := range map[string]broker.Security{
		"reading the CA file":            {CAFile: absent},
		"holds no PEM certificate":       {CAFile: c.KeyFile},
		"needs both":                     {CertFile: c.CertFile},
		"reading the client certificate": {CertFile: c.CertFile, KeyFile: brokertest.NewCertificate(t).KeyFile},
		"needs a user":                   {SASL: "plain"},
		"a SASL mechanism":               {User: "ann"},
		"scram-sha-256 or":               {SASL: "gssapi", User: "ann"},
		broker.PasswordEnv:               {SASL: "plain", User: "ann"},
		"reading the password file":      {SASL: "plain", User: "ann", PasswordFile: absent},
		"go together":                    {SASL: "oauthbearer"},
		"cannot use --kafka-token-file":  {SASL: "oauthbearer", TokenFile: absent},
		"the token alone":                {SASL: "oauthbearer", TokenFile: login(t, "", password).PasswordFile},
		"SCRAM forbids":                  login(t, "scram-sha-256", "hunter2\a"),
	} {
		_, err := broker.Open(unopened, broker.Options{Security: security})
		failsWith(t, err, nil, phrase)
		equal(t, "password shown", strings.Contains(err.Error(), "hunter2"), false)
	}
}
