package main

import (
	"context"
	"log/slog"

	"github.com/alecthomas/kong"

	"wordburst/internal/broker"
	kafkasink "wordburst/internal/sink/kafka"
	"wordburst/sink"
)

// topicOutputs are the -o that name topics. Each keeps its sink, which remembers what it wrote.
type topicOutputs struct {
	logger *slog.Logger // a command that runs unattended sets it before it checks its outputs
	flags  *kafkaFlags
	sinks  map[string]*kafkasink.Sink
}

// AfterApply is called by kong. It lends the outputs their command's Kafka flags.
func (f *outputFlags) AfterApply(command *kong.Context) error { //nolint:unparam // kong sets the signature
	f.topics.flags = &kafkaFlags{}
	if c, ok := selected(command).(interface{ kafka() *kafkaFlags }); ok {
		f.topics.flags = c.kafka()
	}
	return nil
}

func (o *topicOutputs) open(address string) (*kafkasink.Sink, error) {
	if opened := o.sinks[address]; opened != nil {
		return opened, nil
	}
	topic, err := o.flags.openTopic(address, 0, o.logger)
	if err != nil {
		return nil, err
	} else if o.sinks == nil {
		o.sinks = map[string]*kafkasink.Sink{}
	}
	o.sinks[address] = kafkasink.New(topic)
	return o.sinks[address], nil
}

// check finds a wrong password or a foreign topic before the work is done.
func (o *topicOutputs) check(addresses, inputs []string) error {
	for i, address := range addresses {
		switch {
		case namesTopic(inputs, address):
			return usagef("%s is an input: give the output another topic", address)
		case namesLedger(address):
			return usagef("%s is named as a group's checkpoints are: give the output another topic", address)
		case namesTopic(addresses[:i], address):
			return usagef("%s is named as an output twice", address)
		}
		output, err := o.open(address)
		if err == nil {
			err = output.Check(context.Background())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A topicSink opens its topic when it is first written to.
type topicSink struct {
	outputs *topicOutputs
	address string
}

func (s topicSink) Prepare(ctx context.Context, result sink.Result) (sink.Pending, error) {
	output, err := s.outputs.open(s.address)
	if err != nil {
		return nil, err
	} else if result.Offsets == nil {
		result.Offsets, result.WantingLanes = s.outputs.flags.ends, s.outputs.flags.wantingLanes
	}
	return output.Prepare(ctx, result)
}

// namesTopic reports whether any of names is the topic at address.
func namesTopic(names []string, address string) bool {
	wanted, err := broker.ParseAddress(address)
	for _, name := range names {
		if other, otherErr := broker.ParseAddress(name); err == nil && otherErr == nil && wanted.SameTopic(other) {
			return true
		}
	}
	return false
}

func splitTopics(names []string) (topics, others []string) {
	for _, name := range names {
		if broker.IsAddress(name) {
			topics = append(topics, name)
		} else {
			others = append(others, name)
		}
	}
	return topics, others
}
