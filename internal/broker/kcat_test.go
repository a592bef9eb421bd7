package broker_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

func kcat(t *testing.T, address broker.Address, input string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("kcat"); err != nil {
		t.Skip("kcat is not installed")
	}
	cmd := exec.CommandContext(t.Context(), "kcat", append(args, "-q", "-b", strings.Join(address.Brokers, ","), "-t", address.Topic)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), t.Output()
	output, err := cmd.Output()
	must(t, err)
	return string(output)
}

func TestKcatFeedsATopic(t *testing.T) {
	t.Parallel()
	address := brokertest.Start(t).CreateTopic(3, nil)
	long := strings.Repeat("cobol ", 500)
	kcat(t, address, "a=1\nb=2\nc="+long+"\na=4\nb=\n", "-P", "-K=", "-Z", "-z", "zstd")
	equal(t, "table", latest(t, open(t, address)), map[string]string{"a": "4", "c": long})
}

func TestKcatReadsWhatIsWritten(t *testing.T) {
	t.Parallel()
	address := brokertest.Start(t).CreateTopic(1, nil)
	post := posts(1)[0]
	post.Headers = []broker.Header{{Key: "kind", Value: []byte("post")}}
	must(t, open(t, address).Write(t.Context(), post, post, tombstone("gone")))
	line := fmt.Sprintf("thread0|%s|kind=post\n", post.Value)
	equal(t, "output", kcat(t, address, "", "-C", "-e", "-Z", "-f", `%k|%s|%h\n`), line+line+"gone|NULL|\n")
}
