package broker

import (
	"errors"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const scheme = "kafka://"

// MaxTopicName is Kafka's limit on the length of a name.
const MaxTopicName = 249

var topicName = regexp.MustCompile(`^[a-zA-Z0-9._-]+$`)

// An Address names a topic, and the brokers through which to find it.
type Address struct {
	Brokers []string // each HOST:PORT
	Topic   string
}

// IsAddress reports whether s is meant as an Address, well formed or not.
func IsAddress(s string) bool {
	return len(s) >= len(scheme) && strings.EqualFold(s[:len(scheme)], scheme)
}

// ParseAddress parses kafka://HOST:PORT[,HOST:PORT…]/TOPIC.
// Its errors never quote s, which may hold a misplaced password.
func ParseAddress(s string) (Address, error) {
	if !IsAddress(s) {
		return Address{}, malformed("it must begin with " + scheme)
	}
	if strings.ContainsAny(s, "@?") {
		return Address{}, errors.New("a Kafka address takes no credentials or options: " +
			"give --kafka-sasl and --kafka-user, and put the password in " + PasswordEnv + " or --kafka-password-file")
	}
	brokers, topic, _ := strings.Cut(s[len(scheme):], "/")
	address := Address{Brokers: strings.Split(brokers, ","), Topic: topic}
	if err := address.check(); err != nil {
		return Address{}, err
	}
	return address, nil
}

// String returns the form that ParseAddress reads.
func (a Address) String() string {
	return scheme + strings.Join(a.Brokers, ",") + "/" + a.Topic
}

// SameTopic reports whether two addresses name one topic through a common broker.
func (a Address) SameTopic(b Address) bool {
	return a.Topic == b.Topic && slices.ContainsFunc(a.Brokers, func(x string) bool {
		return slices.ContainsFunc(b.Brokers, func(y string) bool { return canonical(x) == canonical(y) })
	})
}

func canonical(broker string) string {
	if _, port, _ := net.SplitHostPort(broker); isLoopback(broker) {
		return "localhost:" + port
	}
	return strings.ToLower(broker)
}

func (a Address) check() error {
	if len(a.Brokers) == 0 {
		return malformed("it names no broker")
	}
	for i, broker := range a.Brokers {
		if !isHostPort(broker) {
			return malformed(fmt.Sprintf("broker %d needs a host and a port, such as localhost:9092", i+1))
		}
	}
	if !topicName.MatchString(a.Topic) || len(a.Topic) > MaxTopicName || a.Topic == "." || a.Topic == ".." {
		return malformed(fmt.Sprintf("it needs a topic of 1 to %d letters, digits, dots, hyphens and underscores", MaxTopicName))
	}
	return nil
}

func isHostPort(s string) bool {
	host, port, err := net.SplitHostPort(s)
	if err != nil || host == "" || strings.ContainsAny(host, " \t\r\n") {
		return false
	}
	number, err := strconv.ParseUint(port, 10, 16)
	return err == nil && number > 0
}

func malformed(why string) error {
	return fmt.Errorf("a Kafka address has the form %sHOST:PORT[,HOST:PORT…]/TOPIC: %s", scheme, why)
}
