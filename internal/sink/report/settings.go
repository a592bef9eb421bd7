package report

import (
	"encoding/json"
	"maps"
	"strings"

	"go.yaml.in/yaml/v3"
)

// listSettings returns settings as a file for --config.
func listSettings(settings any) (string, error) {
	text, err := json.Marshal(settings)
	var values map[string]any
	if err == nil {
		err = yaml.Unmarshal(text, &values) // unlike JSON's decoder, it keeps a seed whole
	}
	if err != nil {
		return "", err
	}
	maps.DeleteFunc(values, func(_ string, value any) bool { return value == nil })
	filters, _ := values["where"].([]any)
	for i, filter := range filters {
		filters[i] = withhold(filter.(string))
	}
	text, err = yaml.Marshal(values)
	return string(text), err
}

// withhold hides the value of a filter, which may be an address or a subject, unless it names a forum.
func withhold(filter string) string {
	field, _, _ := strings.Cut(filter, "=")
	if field == "group" || field == "subreddit" {
		return filter
	}
	return field + "=(withheld)"
}
