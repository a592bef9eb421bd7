package alerts

import (
	"bytes"
	"encoding/json"
	"errors"

	"wordburst/internal/pipeline/burst"
)

var errForeign = errors.New("it holds something other than alerts")

func encode(a burst.Alert) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // a Message-ID stays readable
	_ = encoder.Encode(a)        // an alert's numbers are finite, and its years have four digits
	return bytes.TrimSpace(text.Bytes())
}

func parse(text []byte) (a burst.Alert, err error) {
	if json.Unmarshal(text, &a) != nil || a.Key == "" || a.State != burst.Open && a.State != burst.Closed {
		return a, errForeign
	}
	return a, nil
}

func isStartOfAlert(line []byte) bool {
	start := []byte(`{"key":"`)
	if _, err := parse(line); err != nil && json.Valid(line) {
		return false
	}
	return bytes.HasPrefix(line, start) || bytes.HasPrefix(start, line)
}
