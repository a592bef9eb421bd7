package publish

import (
	"github.com/tidwall/gjson"

	"wordburst/internal/broker"
	"wordburst/internal/source/kafka"
	"wordburst/pipeline/collate"
	"wordburst/source"
)

// message leaves the record's time as now: retention would delete an old date at once.
func (q *Queue) message(post *collate.Post) (broker.Message, error) {
	line, err := q.lineOf(post)
	if err != nil {
		return broker.Message{}, err
	}
	quotes := "drop"
	if q.options.Posts.KeepQuotes {
		quotes = "keep"
	}
	headers := []broker.Header{{Key: kafka.QuotesHeader, Value: []byte(quotes)}}
	if !gjson.GetBytes(line, "time").Exists() { // the post's Time may be its parent's by now
		headers = append(headers, broker.Header{Key: kafka.UndatedHeader, Value: []byte("true")})
	}
	if post.Unthreaded {
		headers = append(headers, broker.Header{Key: kafka.UnthreadedHeader, Value: []byte("true")})
	}
	key, err := q.key(post)
	return broker.Message{Key: []byte(key), Value: line, Headers: headers}, err
}

func (q *Queue) key(post *collate.Post) (string, error) {
	if post.Unthreaded && post.Time == source.NoTime { // only sharing a partition keeps these in order
		return "undated", nil
	}
	return q.threads.Of(post)
}
