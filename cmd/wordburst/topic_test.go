package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/twmb/franz-go/pkg/kfake"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

func expectWords(t *testing.T, want string, args ...string) {
	t.Helper()
	if got := strings.Join(strings.Fields(wordburst(t, append([]string{"words"}, args...)...)), " "); got != want {
		t.Errorf("%v: got %.200q, want %.200q", args, got, want)
	}
}

func runKcat(t *testing.T, address broker.Address, input string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("kcat"); err != nil {
		t.Skip("kcat is not installed")
	}
	command := exec.Command("kcat", append(args, "-q", "-b", strings.Join(address.Brokers, ","), "-t", address.Topic)...)
	command.Stdin = strings.NewReader(input)
	return output(t, command)
}

func TestAPublishedNewsgroupGivesTheTableOfItsFiles(t *testing.T) {
	archive, topic := corpustest.Dir(t, "comp.lang.cobol"), brokertest.Start(t).NewAddress().String()
	expectExit(t, 0, []string{"publish", archive, "--to", topic, "--partitions", "8", "--memory", "200MiB"}, "with 8 partitions")
	want := wordburst(t, "analyze", archive)
	if got := wordburst(t, "analyze", topic); got != want || len(runtest.ParseTable(want)) < 1000 {
		t.Errorf("the topic gives %d rows and the files %d, and they differ", len(runtest.ParseTable(got)), len(runtest.ParseTable(want)))
	}
}

// tangledPosts has repeats, absent parents, replies before their parents, and posts with no id or time.
func tangledPosts() (lines []string) {
	random := rand.New(rand.NewPCG(7, 1))
	sometimes := func(format string, n int) string {
		if random.IntN(4) == 0 {
			return ""
		}
		return fmt.Sprintf(format, random.IntN(n))
	}
	for i := range 400 {
		lines = append(lines, "{"+sometimes(`"id":"p%d",`, 500)+sometimes(`"parent":"p%d",`, 900)+sometimes(`"time":1%d00000000,`, 9)+
			sometimes(`"subject":"s%d",`, 200)+fmt.Sprintf(`"text":"w%d\n> quoted"}`, i))
	}
	return append(lines, lines[:20]...)
}

func TestPublishingChangesNoWordNorItsPlace(t *testing.T) {
	b := brokertest.Start(t)
	chat := []string{`{"text":"yes"}`, `{"text":"no"}`, `{"text":"yes"}`, `{"text":"late","time":5}`, `{"text":"maybe"}`}
	for _, archive := range [][]string{{postsFile(t, tangledPosts()...)}, {postsFile(t, chat...), postsFile(t, tangledPosts()...)}} {
		topic := b.CreateTopic(5, nil).String()
		wordburst(t, append([]string{"publish", "--to", topic, "--rate", "5000"}, archive...)...)
		for _, flag := range []string{"--min-posts=2", "--min-posts=1", "--min-posts=4", "--collation=arrival", "--collation=random-posts"} {
			want := strings.Join(strings.Fields(wordburst(t, append([]string{"words", "--numbers", flag}, archive...)...)), " ")
			expectWords(t, want, topic, "--numbers", flag)
		}
	}
}

func TestPublishKeysByThreadInTimeOrder(t *testing.T) {
	address := brokertest.Start(t).CreateTopic(1, nil)
	file := postsFile(t, `{"id":"c","parent":"a","time":3,"text":"three"}`, `{"id":"a","time":1,"text":"one\n> two"}`, `{"id":"b","time":2,"text":"alone"}`)
	expectExit(t, 0, []string{"publish", file, "--to", address.String(), "--quotes", "keep"}, "3 posts published")
	expectWords(t, "one two three alone", address.String(), "--quotes", "keep")
	expectExit(t, 0, []string{"words", address.String()}, "--quotes cannot change")
	var got []string
	for line := range strings.Lines(runKcat(t, address, "", "-C", "-e", "-f", `%k %s\n`)) {
		got = append(got, line[:2]+gjson.Get(line[2:], "id").Str)
	}
	if want := []string{"a a", "b b", "a c"}; !slices.Equal(got, want) {
		t.Errorf("keys and ids are %q, want %q", got, want)
	}
}

func TestPublishNamesAPostThatIsTooLarge(t *testing.T) {
	topic := brokertest.Start(t).CreateTopic(1, map[string]string{"max.message.bytes": "2000"}).String()
	noise := fmt.Sprint(rand.New(rand.NewPCG(1, 2)).Perm(5000))
	file := postsFile(t, `{"id":"a","time":1,"text":"before"}`, `{"id":"huge","time":2,"text":"`+noise+`"}`, `{"id":"c","time":3,"text":"after"}`)
	expectExit(t, exitFailed, []string{"publish", file, "--to", topic}, "<huge> at "+file+":36", "2 posts published", "max.message.bytes")
	expectWords(t, "before after", topic)
}

func TestEveryValueIsAccountedFor(t *testing.T) {
	b := brokertest.Start(t)
	address := b.CreateTopic(2, nil)
	b.Produce(address, 0, append(brokertest.Values("yes", "yes", `{"text":"cut`, "\x00\x01", `{"id":"a","time":1,"text":"first"}`), broker.Message{Key: []byte("k")})...)
	b.Produce(address, 1, brokertest.Values(`{"id":"b","parent":"a","time":2,"text":"second"}`, `{"id":"z","time":2,"text":"unanswered"}`)...)
	file := postsFile(t, `{"id":"c","parent":"b","time":3,"text":"third"}`)
	expectWords(t, "first second third yes yes", address.String(), file, "--min-posts=2")
	expectExit(t, 0, []string{"analyze", address.String(), "--min-posts=2"}, "8 posts read; 4 used", "2 malformed, 1 short_thread, 1 tombstone")
}

func TestJSONBehindASchemaIDIsRead(t *testing.T) {
	b := brokertest.Start(t)
	address := b.CreateTopic(1, nil)
	b.Produce(address, 0, brokertest.Values(
		"\x00\x00\x00\x00\x07"+`{"thread":"t","time":1,"text":"first"}`, "\x00\x00\x01\x86{"+`{"thread":"t","time":2,"text":"second"}`, "\x00\x00\x00\x00\x07\x08avro")...)
	for _, format := range []string{"auto", "jsonl"} {
		expectWords(t, "first second", address.String(), "--input-format", format)
		expectExit(t, 0, []string{"analyze", address.String(), "--input-format", format}, "1 malformed")
	}
}

func TestAPostWithAnIDAndNoTimeCountsOnceWhenSentAgain(t *testing.T) {
	b, folder := brokertest.Start(t), t.TempDir()
	topic := b.CreateTopic(1, nil)
	job := runtest.WriteFile(t, filepath.Join(folder, "job.yaml"), fmt.Sprintf("inputs: [%q]\nstate: job\noutputs: [beta.tsv]\nmin-count: 1\n", topic))
	for sent := range 2 {
		at := time.Now().Add(time.Duration(sent) * time.Minute)
		b.Produce(topic, 0, broker.Message{Value: []byte(`{"id":"a","text":"tea"}`), Time: at}, broker.Message{Value: []byte(`{"text":"yes"}`), Time: at})
		wordburst(t, "run", job)
		for command, table := range map[string]string{
			"analyze": wordburst(t, "analyze", topic.String(), "--min-count", "1"),
			"watch":   wordburst(t, "watch", topic.String(), "--min-count", "1", "--once", "--state", filepath.Join(folder, "watch")),
			"run":     runtest.ReadFile(t, filepath.Join(folder, "beta.tsv")),
		} {
			if !strings.Contains(table, "\ntea\t1\t") || !strings.Contains(table, fmt.Sprintf("\nyes\t%d\t", sent+1)) {
				t.Errorf("%s, after %d repeats:\n%s", command, sent, table)
			}
		}
	}
}

func TestKcatFeedsATopicAndReadsItsTable(t *testing.T) {
	b := brokertest.Start(t)
	in, out := b.CreateTopic(1, nil), b.NewAddress()
	runKcat(t, in, "red fish\nred fish\nred boat\n", "-P")
	wordburst(t, "analyze", in.String(), "--min-count", "2", "-o", out.String())
	wordburst(t, "analyze", in.String(), "--min-count", "3", "-o", out.String())
	last := map[string]string{}
	for line := range strings.Lines(runKcat(t, out, "", "-C", "-e", "-Z", "-K=")) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		last[key] = cmp.Or(gjson.Get(value, "count").Raw, value)
	}
	marker := `{"end_of_table":true,"rows":1,"changed":0,"removed":1,"words":6,"offsets":{"` + in.String() + `":[3]}}`
	if len(last) != 3 || last["red"] != "3" || last["fish"] != "NULL" || last["end of table"] != marker {
		t.Errorf("got %q", last)
	}
}

func TestMistakesWithTopicsAreNamed(t *testing.T) {
	b := brokertest.StartFake(t)
	address, text := b.CreateTopic(1, nil), corpustest.Opticks(t)
	b.Produce(address, 0, brokertest.Values("some words")...)
	topic, alias := address.String(), strings.Replace(address.String(), "127.0.0.1", "localhost", 1)
	expectExit(t, exitFailed, []string{"analyze", b.NewAddress().String()}, "does not exist", "publish --to")
	expectExit(t, exitFailed, []string{"analyze", b.CreateTopic(2, nil).String()}, "holds no posts")
	expectExit(t, exitFailed, []string{"analyze", text, "-o", topic}, "not a wordburst table's")
	expectExit(t, exitUsage, []string{"analyze", topic, "-o", alias}, "is an input")
	expectExit(t, exitUsage, []string{"analyze", topic, text}, "a topic holds posts")
	expectExit(t, exitUsage, []string{"analyze", "kafka://localhost/posts"}, "host and a port")
	expectExit(t, exitUsage, []string{"words", text, "-o", topic}, "only a table")
	expectExit(t, exitUsage, []string{"publish", topic, "--to", alias}, "is an input")
	expectExit(t, exitUsage, []string{"publish", text, "--to", topic}, "needs an archive")
	expectExit(t, exitUsage, []string{"publish", text}, "--to")
	expectExit(t, exitUsage, []string{"publish", topic, "--to", topic + ".wordburst-checkpoints"}, "a group's checkpoints")
	compacted := b.CreateTopic(1, map[string]string{"cleanup.policy": "compact"}).String()
	expectExit(t, exitFailed, []string{"publish", topic, "--to", compacted}, "only each thread's last post")
}

func TestSecuredTopicsNeverShowThePassword(t *testing.T) {
	const password = "open-sesame"
	server, client := brokertest.NewCertificate(t), brokertest.NewCertificate(t)
	b := brokertest.StartFake(t, server.Serve(client), kfake.EnableSASL(), kfake.Superuser("SCRAM-SHA-512", "ada", password))
	in, out, folder := b.NewAddress().String(), b.NewAddress().String(), t.TempDir()
	secured := func(args ...string) []string {
		return append(args, "--kafka-ca", server.CertFile, "--kafka-cert", client.CertFile, "--kafka-key", client.KeyFile,
			"--kafka-sasl", "scram-sha-512", "--kafka-user", "ada")
	}
	t.Setenv(broker.PasswordEnv, password+"d")
	right := "--kafka-password-file=" + runtest.WriteFile(t, filepath.Join(folder, "password"), password+"\n")
	printed := expectExit(t, 0, secured("publish", postsFile(t, `{"text":"hello"}`), "--to", in, right), "1 post published") +
		expectExit(t, 0, secured("analyze", in, "-o", out, "--stats", "-", right), `"words": 1`) +
		expectExit(t, exitFailed, secured("analyze", in), "refused the login", broker.PasswordEnv, "--kafka-password-file") +
		expectExit(t, exitFailed, []string{"analyze", in}, "--kafka-tls") +
		expectExit(t, exitUsage, []string{"analyze", strings.Replace(in, "//", "//ada:"+password+"@", 1)}, "--kafka-user")
	if strings.Contains(printed, password) {
		t.Errorf("the password shows in:\n%s", printed)
	}
}
