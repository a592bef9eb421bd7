//go:build unix

package main

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/atomicfile"
	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/runtest"
)

// secured returns a topic's address on the listener that wants TLS, a login and ACLs.
func secured(address broker.Address) string {
	open := netip.MustParseAddrPort(address.Brokers[0])
	return fmt.Sprintf("kafka://%s:%d/%s", open.Addr(), open.Port()+10, address.Topic)
}

func trusting(flags ...string) []string {
	return append(flags, "--kafka-ca", filepath.Join(os.Getenv("KAFKA_DIR"), "ca.pem"))
}

func asAnn(t *testing.T, mechanism, password string) []string {
	return trusting("--kafka-sasl", mechanism, "--kafka-user", "ann", "--kafka-password-file", runtest.WriteFile(t, t.TempDir()+"/password", password))
}

// issueToken writes an unsigned token, which the test cluster takes.
func issueToken(t *testing.T, path, user string, life time.Duration) []string {
	encode := func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }
	claims := fmt.Sprintf(`{"sub":%q,"iat":%d,"exp":%d}`, user, time.Now().Add(-time.Hour).Unix(), time.Now().Add(life).Unix())
	if err := atomicfile.Write(t.Context(), path, func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "%s.%s.\n", encode(`{"alg":"none"}`), encode(claims))
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return trusting("--kafka-sasl", "oauthbearer", "--kafka-token-file", path)
}

func (c *cluster) allow(user string, kind kmsg.ACLResourceType, name string, operations ...kmsg.ACLOperation) {
	for _, operation := range operations {
		response := brokertest.Ask[*kmsg.CreateACLsResponse](c.Broker, &kmsg.CreateACLsRequest{Creations: []kmsg.CreateACLsRequestCreation{{
			ResourceType: kind, ResourceName: name, ResourcePatternType: kmsg.ACLResourcePatternTypeLiteral,
			Principal: "User:" + user, Host: "*", Operation: operation, PermissionType: kmsg.ACLPermissionTypeAllow,
		}}})
		c.must(kerr.ErrorForCode(response.Results[0].ErrorCode))
	}
}

// awaitSettings gives the brokers time to hear of new ACLs and quotas.
func awaitSettings() { time.Sleep(3 * time.Second) }

const (
	aTopic, aGroup          = kmsg.ACLResourceTypeTopic, kmsg.ACLResourceTypeGroup
	toRead, toWrite, toMake = kmsg.ACLOperationRead, kmsg.ACLOperationWrite, kmsg.ACLOperationCreate
)

func TestApacheLogins(t *testing.T) {
	t.Parallel()
	c := newCluster(t, brokertest.StartApache(t), smallForum(t, 400), 1)
	want, token := wordburst(t, "analyze", c.whole.String()), filepath.Join(t.TempDir(), "token")
	analyze := func(flags []string) []string { return append([]string{"analyze", secured(c.whole)}, flags...) }
	expectExit(t, exitFailed, analyze(asAnn(t, "plain", "secret")), "denied access")
	c.allow("ann", aTopic, c.whole.Topic, toRead)
	awaitSettings()
	for _, mechanism := range []string{"plain", "scram-sha-256", "scram-sha-512"} {
		if wordburst(t, analyze(asAnn(t, mechanism, "secret"))...) != want {
			t.Errorf("%s gives another table", mechanism)
		}
		expectExit(t, exitFailed, analyze(asAnn(t, mechanism, "mistaken")), "refused the login")
	}
	if wordburst(t, analyze(issueToken(t, token, "ann", time.Hour))...) != want {
		t.Error("a token gives another table")
	}
	expectExit(t, exitFailed, analyze(issueToken(t, token, "ann", -time.Minute)), "refused the login", "--kafka-token-file")
	expectExit(t, exitFailed, analyze(trusting()), "require SASL")
	expectExit(t, exitFailed, analyze(nil), "turn TLS on")
	expectExit(t, exitFailed, analyze([]string{"--kafka-tls"}), "give the CA file")
	expectExit(t, exitFailed, append([]string{"analyze", c.whole.String()}, trusting()...), "turn TLS off")
}

func TestApacheNeedsOnlyTheManualsRightsAndOutlastsItsLogins(t *testing.T) {
	t.Parallel()
	archive := smallForum(t, 400)
	c := newCluster(t, brokertest.StartApache(t), archive, 2)
	posts, words, alerts, dead := c.NewAddress(), c.NewAddress(), c.NewAddress(), c.NewAddress()
	g, publisher, token := c.newTeam(posts.Topic, posts), rand.Text(), filepath.Join(t.TempDir(), "token")
	c.allow(publisher, aTopic, posts.Topic, toWrite, toMake)
	c.allow("ann", aTopic, posts.Topic, toRead)
	c.allow("ann", aTopic, words.Topic, toRead, toWrite, toMake)
	c.allow("ann", aTopic, alerts.Topic, toRead, toWrite, toMake)
	c.allow("ann", aTopic, dead.Topic, toWrite, toMake)
	c.allow("ann", aTopic, g.ledger.Topic, toRead, toWrite, toMake, kmsg.ACLOperationDescribeConfigs)
	c.allow("ann", aGroup, g.name, toRead)
	awaitSettings()
	publish := func(file string, more ...string) {
		wordburst(t, slices.Concat([]string{"publish", file, "--to", secured(posts), "--partitions", "2"}, issueToken(t, token, publisher, time.Hour), more)...)
	}
	publish(postsFile(t, liveForum(1)...))
	args := append(asAnn(t, "scram-sha-512", "secret"),
		secured(posts), "--group", g.name, "-o", secured(words), "--alerts", secured(alerts), "--dead-letter", secured(dead), "--checkpoint-every", "1s", "--every", "1s")
	w := startWatch(t, args...)
	w.awaitLog("msg=assigned")
	c.Produce(posts, 0, brokertest.Values(`{"broken`)...)
	publish(archive, "--rate", "30") // four sessions long
	w.awaitPosts(402)
	w.terminate()
	if log := w.log(); strings.Count(log, "msg=assigned") != 1 || strings.Contains(log, "EOF") {
		t.Errorf("an expired login has disturbed it:\n%s", log)
	}
	wordburst(t, append([]string{"watch", "--once"}, args...)...)
	if !slices.Contains(c.keys(words), "marker") || c.shareKept(dead) != 1 {
		t.Error("the table or the dead letter is missing")
	}
}

func TestApacheQuota(t *testing.T) {
	t.Parallel()
	archive, user := smallForum(t, 8000), rand.Text()
	c := &cluster{Broker: brokertest.StartApache(t), t: t}
	topic := c.CreateTopic(1, map[string]string{"compression.type": "uncompressed", "max.message.bytes": "100000"})
	c.allow(user, aTopic, topic.Topic, toRead, toWrite)
	response := brokertest.Ask[*kmsg.AlterClientQuotasResponse](c.Broker, &kmsg.AlterClientQuotasRequest{Entries: []kmsg.AlterClientQuotasRequestEntry{{
		Entity: []kmsg.AlterClientQuotasRequestEntryEntity{{Type: "user", Name: &user}},
		Ops:    []kmsg.AlterClientQuotasRequestEntryOp{{Key: "consumer_byte_rate", Value: 100_000}, {Key: "producer_byte_rate", Value: 50_000}},
	}}})
	c.must(kerr.ErrorForCode(response.Entries[0].ErrorCode))
	awaitSettings()
	login, table := issueToken(t, filepath.Join(t.TempDir(), "token"), user, time.Hour), filepath.Join(t.TempDir(), "beta.tsv")
	wordburst(t, append([]string{"publish", archive, "--to", secured(topic)}, login...)...)
	expectExit(t, 0, append([]string{"analyze", secured(topic), "-o", table}, login...), "quota")
	if runtest.ReadFile(t, table) != wordburst(t, "analyze", archive) {
		t.Error("the topic gives another table than the file")
	}
}
