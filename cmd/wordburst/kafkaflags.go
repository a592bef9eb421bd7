package main

import (
	"log/slog"
	"time"

	"wordburst/internal/broker"
)

// kafkaFlags say how to reach every topic of a command. None holds a secret.
type kafkaFlags struct {
	KafkaTLS          bool   `json:"-" name:"kafka-tls" group:"kafka" help:"Encrypt with TLS, trusting the system's certificates."`
	KafkaCA           string `json:"-" name:"kafka-ca" group:"kafka" placeholder:"FILE" help:"Use TLS, and trust these PEM certificates instead."`
	KafkaCert         string `json:"-" group:"kafka" placeholder:"FILE" help:"Use TLS with this PEM client certificate."`
	KafkaKey          string `json:"-" group:"kafka" placeholder:"FILE" help:"The client certificate's PEM key."`
	KafkaSASL         string `json:"-" name:"kafka-sasl" group:"kafka" placeholder:"MECHANISM" help:"Log in by plain, scram-sha-256 or scram-sha-512."`
	KafkaUser         string `json:"-" group:"kafka" placeholder:"NAME" help:"The user to log in as."`
	KafkaPasswordFile string `json:"-" group:"kafka" placeholder:"FILE" help:"Read the password from this file instead of WORDBURST_KAFKA_PASSWORD."`
	KafkaCleartext    bool   `json:"-" group:"kafka" help:"Allow SASL plain without TLS to a broker on another host."`
	KafkaSkipLost     bool   `json:"-" group:"kafka" help:"Go on, with a warning, past records that retention deleted before they were read."`

	ends         map[string][]int64 // how far each input topic was read, for the outputs
	wantingLanes map[string]string  // of an input that is a group
}

// openTopic does not connect yet. A zero patience and a nil logger suit a
// command that someone is waiting for.
func (f *kafkaFlags) openTopic(address string, patience time.Duration, logger *slog.Logger) (*broker.Topic, error) {
	parsed, err := broker.ParseAddress(address)
	if err != nil {
		return nil, usageError{err}
	}
	topic, err := broker.Open(parsed, broker.Options{Security: f.security(), Patience: patience, Logger: logger})
	if err != nil {
		return nil, usageError{err}
	}
	return topic, nil
}

func (f *kafkaFlags) security() broker.Security {
	return broker.Security{
		TLS: f.KafkaTLS, CAFile: f.KafkaCA, CertFile: f.KafkaCert, KeyFile: f.KafkaKey,
		SASL: f.KafkaSASL, User: f.KafkaUser, PasswordFile: f.KafkaPasswordFile, AllowCleartextPassword: f.KafkaCleartext,
	}
}

func (f *kafkaFlags) recordEnds(address string, ends []int64) {
	if f.ends == nil {
		f.ends = map[string][]int64{}
	}
	f.ends[address] = ends
}

// kafka finds the flags in a command that embeds them.
func (f *kafkaFlags) kafka() *kafkaFlags { return f }
