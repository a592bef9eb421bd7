package alerts

import (
	"context"
	"fmt"

	"wordburst/internal/broker"
	"wordburst/internal/pipeline/burst"
)

// A Topic gets a record of JSON for each change to an alert, under the alert's key.
type Topic struct{ *broker.Topic }

// Recall implements [Destination]. It creates the topic, compacted, if that is missing.
func (t Topic) Recall(ctx context.Context, visit func(burst.Alert)) error {
	if _, err := t.Create(ctx, broker.Layout{Compacted: true}); err != nil {
		return err
	}
	_, err := t.LatestChecked(ctx, func(record broker.Record) error {
		if record.Value == nil {
			return nil
		}
		alert, err := parse(record.Value)
		if err != nil {
			return fmt.Errorf("%v: %w: give --alerts a new or empty topic", t.Topic, err)
		}
		visit(alert)
		return nil
	})
	return err
}

// Write implements [Destination].
func (t Topic) Write(ctx context.Context, alerts []burst.Alert) error {
	messages := make([]broker.Message, len(alerts))
	for i, a := range alerts {
		messages[i] = broker.Message{Key: []byte(a.Key), Value: encode(a)}
	}
	return t.Topic.Write(ctx, messages...)
}
