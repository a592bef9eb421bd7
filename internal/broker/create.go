package broker

import (
	"cmp"
	"context"
	"errors"

	"github.com/segmentio/kafka-go"
)

const brokerDefault = -1

// Layout describes a topic to create. Zero values take the broker's defaults.
type Layout struct {
	Partitions int
	Compacted  bool
	Config     map[string]string // further topic settings, such as retention.ms
}

// Create creates the topic if it is absent, and reports whether this call did.
// An existing topic is left as it is, and needs no right to create.
func (t *Topic) Create(ctx context.Context, layout Layout) (created bool, err error) {
	created, err = retry(ctx, t, 0, func(ctx context.Context) (bool, error) {
		if exists, err := t.exists(ctx); exists || err != nil {
			return false, err
		}
		return t.create(ctx, layout)
	})
	if err != nil {
		return false, err
	}
	_, err = t.Partitions(ctx) // a new topic takes a moment to show
	return created, err
}

// Exists believes the first answer, so it may miss a topic that was made a moment ago.
func (t *Topic) Exists(ctx context.Context) (bool, error) { return retry(ctx, t, 0, t.exists) }

func (t *Topic) exists(ctx context.Context) (bool, error) {
	_, err := t.partitions(ctx)
	if errors.Is(err, kafka.UnknownTopicOrPartition) {
		return false, nil
	}
	return err == nil, err
}

// create asks for three replicas, since a broker's default is one, and settles for what the cluster allows.
func (t *Topic) create(ctx context.Context, layout Layout) (created bool, err error) {
	for _, replicas := range []int{3, 2, brokerDefault} {
		err = t.requestTopic(ctx, layout.of(t.address.Topic, replicas))
		if !isAny(err, kafka.InvalidReplicationFactor, kafka.PolicyViolation) {
			break
		}
	}
	switch {
	case err == nil, errors.Is(err, kafka.TopicAlreadyExists):
		t.cluster.hasTopic.Store(true)
		return err == nil, nil
	case errors.Is(err, kafka.TopicAuthorizationFailed) && t.cluster.hasTopic.Load():
		return false, kafka.UnknownTopicOrPartition // it may only have seemed to be missing
	}
	return false, err
}

func (t *Topic) requestTopic(ctx context.Context, config kafka.TopicConfig) error {
	response, err := t.client().CreateTopics(ctx, &kafka.CreateTopicsRequest{Topics: []kafka.TopicConfig{config}})
	if err != nil {
		return err
	}
	return response.Errors[config.Topic]
}

func (l Layout) of(topic string, replicas int) kafka.TopicConfig {
	var entries []kafka.ConfigEntry
	for name, value := range l.Config {
		entries = append(entries, kafka.ConfigEntry{ConfigName: name, ConfigValue: value})
	}
	if l.Compacted {
		entries = append(entries, kafka.ConfigEntry{ConfigName: "cleanup.policy", ConfigValue: "compact"})
	}
	return kafka.TopicConfig{
		Topic:             topic,
		NumPartitions:     cmp.Or(l.Partitions, brokerDefault),
		ReplicationFactor: replicas,
		ConfigEntries:     entries,
	}
}
