package kafka

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"wordburst/internal/broker"
	"wordburst/pipeline/table"
	"wordburst/sink/tabular"
)

// rows are a table's JSON objects by key.
type rows map[string][]byte

func encodeRows(t table.Table) (rows, error) {
	column, err := keyColumn(t)
	if err != nil {
		return nil, err
	}
	encoded := make(rows, t.Len())
	for row, key := range column.Texts {
		if encoded[key] != nil || key == EndKey {
			return nil, fmt.Errorf("a topic keeps one row for each %s, and %q would take another's place: write this table to a file", column.Name, key)
		}
		encoded[key] = tabular.AppendJSON(nil, t, row)
	}
	return encoded, nil
}

// keyColumn returns the keys, else the words, else the first column of text.
func keyColumn(t table.Table) (table.Column, error) {
	for _, name := range append([]string{"key", "word"}, t.Names()...) {
		if i := slices.IndexFunc(t, func(c table.Column) bool { return c.Kind == table.Text && c.Name == name }); i >= 0 {
			return t[i], nil
		}
	}
	return table.Column{}, errors.New("this table has no word or name to key its rows by: write it to a file")
}

func (held rows) changesTo(next rows) (changed, removed []broker.Message) {
	for _, key := range slices.Sorted(maps.Keys(next)) {
		if !bytes.Equal(held[key], next[key]) {
			changed = append(changed, message("row", key, next[key]))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(held)) {
		if next[key] == nil {
			removed = append(removed, message("row", key, nil))
		}
	}
	return changed, removed
}

func message(role, key string, value []byte) broker.Message {
	return broker.Message{Key: []byte(key), Value: value, Headers: []broker.Header{{Key: Header, Value: []byte(role)}}}
}
