package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"wordburst/live"
	"wordburst/pipeline"
	"wordburst/sink"
	"wordburst/source"
	"wordburst/source/files"
)

// runStats is the content of --stats, and of the lines on standard error.
type runStats struct {
	Version  string `json:"version"`
	Settings any    `json:"settings"`
	Words    uint64 `json:"words"`
	Distinct int    `json:"distinct"`
	*pipeline.Stats
	Skipped []files.Skipped     `json:"skipped,omitempty"`
	Lanes   []live.StreamStatus `json:"lanes,omitempty"` // of a group
}

func (in *input) stats(settings any, words uint64, distinct int) *runStats {
	return &runStats{version(), settings, words, distinct, in.Stats, in.skipped, in.lanes}
}

// sinks returns the sink of --stats, if it was asked for.
func (s *runStats) sinks(path string) []sink.Sink { return statsSinks(path, s) }

func statsSinks(path string, stats any) []sink.Sink {
	if path == "" {
		return nil
	}
	return []sink.Sink{fileSink(path, func(w io.Writer, _ sink.Result) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(stats)
	})}
}

func (s *runStats) note() {
	noteSkipped(s.Skipped)
	noteLanes(s.Lanes)
	if s.ArchiveStats != nil {
		s.notePosts()
	} else if s.UndecodableWords > 0 {
		notef("Dropped %s that did not decode or held U+FFFD (see --encoding).", plural(s.UndecodableWords, "word"))
	}
	notef("%s, %s distinct.", plural(s.Words, "word"), humanize.Comma(int64(s.Distinct)))
}

func (s *runStats) notePosts() {
	notef("%s read; %s used, in %s.", plural(s.PostsRead, "post"), humanize.Comma(s.PostsUsed), plural(s.Threads, "thread"))
	if len(s.Dropped) > 0 {
		notef("Dropped: %s.", describeDropped(s.Dropped))
	}
	noteSome(s.Outliers, func(o pipeline.Outlier) string {
		return fmt.Sprintf("Dropped the outlying thread %s (%s, %s).", o.Thread, plural(o.Posts, "post"), plural(o.Words, "word"))
	})
	if s.UndecodablePosts > 0 {
		notef("Text that did not decode cost %s in %s; name its charset with --encoding.",
			plural(s.UndecodableWords, "word"), plural(s.UndecodablePosts, "post"))
	}
	if s.UndatedPosts > 0 {
		notef("Placed first, for lack of a readable time: %s.", plural(s.UndatedPosts, "post"))
	}
}

func noteSkipped(skipped []files.Skipped) { noteSome(skipped, describeSkipped) }

func describeSkipped(s files.Skipped) string {
	return fmt.Sprintf("Skipped %s (%s).", s.File, s.Reason)
}

func noteSome[T any](items []T, describe func(T) string) {
	for _, line := range describeSome(items, describe) {
		notef("%s", line)
	}
}

func describeSome[T any](items []T, describe func(T) string) (lines []string) {
	const most = 10
	for _, item := range items[:min(len(items), most)] {
		lines = append(lines, describe(item))
	}
	if len(items) > most {
		lines = append(lines, fmt.Sprintf("… and %d more, which --stats lists.", len(items)-most))
	}
	return lines
}

func describeDropped(dropped map[source.Reason]int64) string {
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(dropped)) {
		parts = append(parts, humanize.Comma(dropped[reason])+" "+string(reason))
	}
	return strings.Join(parts, ", ")
}

func plural[N int | int64 | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}
