package main

import (
	"strings"
	"testing"
	"time"

	"wordburst/internal/progress"
	"wordburst/pipeline/run"
)

func TestStatusLines(t *testing.T) {
	for want, status := range map[string]run.Status{
		"threading": {Stage: "threading"},
		"reading: 1.0 GB of 4.0 GB (25%), about 1m30s left": {Stage: "reading", Unit: progress.Bytes, Done: 1e9, Total: 4e9, Elapsed: 30 * time.Second},
		"reading: 2.0 GB in 2h05m":                          {Stage: "reading", Unit: progress.Bytes, Done: 2e9, Total: -1, Elapsed: 125 * time.Minute},
		"listing: 10 of 2,000 files (0%)":                   {Stage: "listing", Unit: progress.Files, Done: 10, Total: 2000, Elapsed: time.Millisecond},
		"counting: 9 of 9 words (100%)":                     {Stage: "counting", Unit: progress.Words, Done: 10, Total: 9, Elapsed: time.Minute},
	} {
		if got := describeStatus(status); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAStatusLineNeitherWrapsNorStays(t *testing.T) {
	var terminal strings.Builder
	line := statusLine{to: &terminal}
	line.clear()
	line.draw("threading", 6)
	line.draw("abc", 6)
	line.clear()
	if want := "\rthrea\rabc  \r   \r"; terminal.String() != want {
		t.Errorf("got %q, want %q", terminal.String(), want)
	}
}
