package broker_test

import (
	"strings"
	"testing"

	"wordburst/internal/broker"
)

func TestParseAddress(t *testing.T) {
	const url = "kafka://one:9092,[::1]:9093/forum.posts_v-1"
	address, err := broker.ParseAddress(url)
	must(t, err)
	equal(t, "address", address, broker.Address{Brokers: []string{"one:9092", "[::1]:9093"}, Topic: "forum.posts_v-1"})
	equal(t, "string", address.String(), url)
}

func TestMalformedAddressIsRefusedWithoutEcho(t *testing.T) {
	for url, phrase := range map[string]string{
		"kafka://ann:hunter2@host:9092/posts":      broker.PasswordEnv,
		"kafka://ann:hunter2/x@host:9092/posts":    broker.PasswordEnv,
		"kafka://host:9092/posts?password=hunter2": broker.PasswordEnv,
		"kafka://ann:hunter2/posts":                "broker 1 needs a host and a port",
		"kafka://host/posts":                       "broker 1 needs",
		"kafka://host:9092,/posts":                 "broker 2 needs",
		"kafka://host:70000/posts":                 "broker 1 needs",
		"kafka://:9092/posts":                      "broker 1 needs",
		"kafka://host:9092":                        "needs a topic",
		"kafka://host:9092/..":                     "needs a topic",
		"kafka://host:9092/posts/hunter2":          "needs a topic",
		"http://ann:hunter2@host:9092/posts":       "must begin with kafka://",
	} {
		_, err := broker.ParseAddress(url)
		failsWith(t, err, nil, phrase)
		equal(t, "password shown for "+url, strings.Contains(err.Error(), "hunter2"), false)
	}
}
