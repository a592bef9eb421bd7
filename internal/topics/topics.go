// Package topics turns the names and settings that a user gives into Kafka topics.
package topics

import (
	"log/slog"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/live/ledger"
	"wordburst/pipeline"
)

// Open does not connect yet. A zero patience and a nil logger suit a command that someone is waiting for.
func Open(address string, s *pipeline.Settings, patience time.Duration, logger *slog.Logger) (*broker.Topic, error) {
	parsed, err := broker.ParseAddress(address)
	if err != nil {
		return nil, pipeline.AsUsage(err)
	}
	security := broker.Security{
		TLS: s.KafkaTLS, CAFile: s.KafkaCA, CertFile: s.KafkaCert, KeyFile: s.KafkaKey,
		SASL: s.KafkaSASL, User: s.KafkaUser, PasswordFile: s.KafkaPasswordFile, TokenFile: s.KafkaTokenFile,
		AllowCleartextPassword: s.KafkaCleartext,
	}
	topic, err := broker.Open(parsed, broker.Options{Security: security, Patience: patience, Logger: logger})
	return topic, pipeline.AsUsage(err)
}

// Split parts the names of topics from the others.
func Split(names []string) (topics, others []string) {
	for _, name := range names {
		if broker.IsAddress(name) {
			topics = append(topics, name)
		} else {
			others = append(others, name)
		}
	}
	return topics, others
}

// Contain reports whether any of names is the topic at address.
func Contain(names []string, address string) bool {
	wanted, err := broker.ParseAddress(address)
	for _, name := range names {
		if other, otherErr := broker.ParseAddress(name); err == nil && otherErr == nil && wanted.SameTopic(other) {
			return true
		}
	}
	return false
}

// HoldsCheckpoints reports whether a name is the topic of a group's checkpoints.
func HoldsCheckpoints(name string) bool {
	address, err := broker.ParseAddress(name)
	return err == nil && ledger.IsTopic(address.Topic)
}
