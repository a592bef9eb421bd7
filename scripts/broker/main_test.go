package main

import (
	"fmt"
	"testing"
)

func TestParse(t *testing.T) {
	for spec, want := range map[string]string{
		"posts":           "posts 1 map[] true",
		"posts:8":         "posts 8 map[] true",
		"words:compact":   "words 1 map[cleanup.policy:compact] true",
		"words:2:compact": "words 2 map[cleanup.policy:compact] true",
		"posts:0":         " 0 map[] false",
	} {
		name, partitions, config, err := parse(spec)
		if got := fmt.Sprintf("%s %d %v %t", name, partitions, config, err == nil); got != want {
			t.Errorf("parse(%q) gives %q, want %q", spec, got, want)
		}
	}
}
