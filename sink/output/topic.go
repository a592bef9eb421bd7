package output

import (
	"context"

	"wordburst/internal/sink/kafka"
	"wordburst/internal/topics"
	"wordburst/pipeline"
	"wordburst/sink"
)

func (o *Output) openTopic(address string) (*kafka.Sink, error) {
	if opened := o.topics[address]; opened != nil {
		return opened, nil
	}
	topic, err := topics.Open(address, o.Settings, 0, o.Log)
	if err != nil {
		return nil, err
	} else if o.topics == nil {
		o.topics = map[string]*kafka.Sink{}
	}
	o.topics[address], o.closers = kafka.New(topic), append(o.closers, topic.Close)
	return o.topics[address], nil
}

// checkTopics finds a wrong password or a foreign topic before the work is done.
func (o *Output) checkTopics(ctx context.Context, addresses, inputs []string) error {
	for i, address := range addresses {
		switch {
		case topics.Contain(inputs, address):
			return pipeline.Usagef("%s is an input: give the output another topic", address)
		case topics.HoldsCheckpoints(address):
			return pipeline.Usagef("%s is named as a group's checkpoints are: give the output another topic", address)
		case topics.Contain(addresses[:i], address):
			return pipeline.Usagef("%s is named as an output twice", address)
		}
		topic, err := o.openTopic(address)
		if err == nil {
			err = topic.Check(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A topicSink opens its topic when it is first written to.
type topicSink struct {
	output  *Output
	address string
}

func (s topicSink) Prepare(ctx context.Context, result sink.Result) (sink.Pending, error) {
	topic, err := s.output.openTopic(s.address)
	if err != nil {
		return nil, err
	}
	return topic.Prepare(ctx, result)
}
