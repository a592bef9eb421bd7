package broker

import (
	"context"

	"github.com/segmentio/kafka-go"
)

// Settings returns the topic's values of some settings, such as cleanup.policy.
func (t *Topic) Settings(ctx context.Context, names ...string) (map[string]string, error) {
	request := &kafka.DescribeConfigsRequest{Resources: []kafka.DescribeConfigRequestResource{
		{ResourceType: kafka.ResourceTypeTopic, ResourceName: t.address.Topic, ConfigNames: names},
	}}
	return retry(ctx, t, 0, func(ctx context.Context) (map[string]string, error) {
		response, err := t.client().DescribeConfigs(ctx, request)
		if err != nil {
			return nil, err
		} else if len(response.Resources) == 0 {
			return nil, errNoAnswer
		}
		settings := map[string]string{}
		for _, entry := range response.Resources[0].ConfigEntries {
			settings[entry.ConfigName] = entry.ConfigValue
		}
		return settings, response.Resources[0].Error
	})
}

// CleanupPolicy returns "delete", "compact", or both with a comma between.
func (t *Topic) CleanupPolicy(ctx context.Context) (string, error) {
	settings, err := t.Settings(ctx, "cleanup.policy")
	return settings["cleanup.policy"], err
}
