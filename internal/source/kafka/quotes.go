package kafka

import (
	"log/slog"
	"sync"

	"wordburst/internal/broker"
)

// A quoteCheck warns once of posts that were published with another --quotes than
// the reader's. It is safe for concurrent use.
type quoteCheck struct {
	wanted string
	log    *slog.Logger
	warned sync.Once
}

func newQuoteCheck(topic *broker.Topic, options Options) *quoteCheck {
	return &quoteCheck{wanted: options.Quotes, log: options.logger().With("topic", topic.String())}
}

func (c *quoteCheck) inspect(records []broker.Record) {
	for _, record := range records {
		if quotes, found := record.Header(QuotesHeader); found && c.wanted != "" && string(quotes) != c.wanted {
			c.warned.Do(func() {
				c.log.Warn("--quotes cannot change posts that were cleaned as they were published; publish them again", "published_with", string(quotes))
			})
		}
	}
}
