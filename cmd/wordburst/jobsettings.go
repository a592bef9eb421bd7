package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/alecthomas/kong"

	"wordburst/internal/job"
)

// Both fingerprints take in every flag but those named, so a new one cannot be forgotten.

// parseSettings stands for the flags that decide what is kept of an input.
func (c *runCommand) parseSettings() string {
	flags := c.readFlags
	flags.Collation, flags.Seed, flags.MinPosts, flags.DropOutliers = "", 0, 0, false
	return hashJSON(flags)
}

// settings stands for the flags that decide the outputs, and the files that they read.
func (c *runCommand) settings(command *kong.Context) string {
	values := map[string]any{"version": version(), "inputs": c.Inputs}
	for _, flag := range command.Flags() {
		if !slices.Contains([]string{"workers", "memory", "state"}, flag.Name) {
			values[flag.Name] = flag.Target.Interface()
		}
		if path, ok := flag.Target.Interface().(string); ok && flag.PlaceHolder == "FILE" && flag.Name != "stats" {
			values[flag.Name+" content"] = job.Fingerprint(path)
		}
	}
	return hashJSON(values)
}

func hashJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil { // such as a NaN
		text = fmt.Appendf(nil, "%#v", value)
	}
	return fmt.Sprintf("%x", sha256.Sum256(text))
}
