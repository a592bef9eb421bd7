package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/broker/brokertest"
	"wordburst/internal/runtest"
)

func TestADigestsPostsCountInFilesTopicsAndStreams(t *testing.T) {
	mailbox := "From list@example.org Mon Jan 10 10:00:00 2022\nSubject: Garden Digest\nContent-Type: multipart/digest; boundary=B\n\n"
	for day, text := range []string{"oak", "ash", "elm", "fir"} {
		mailbox += fmt.Sprintf("--B\n\nMessage-ID: <%d@example.org>\nDate: %d Jan 2022\nSubject: trees\n\n%s\n", day, day+1, text)
	}
	path := runtest.WriteFile(t, filepath.Join(t.TempDir(), "mbox"), mailbox+"--B--\n\n")
	expectWords(t, "oak ash elm fir", path)

	topic := brokertest.Start(t).NewAddress().String()
	expectExit(t, 0, []string{"publish", path, "--to", topic, "--since", "2022-01-02"})
	expectWords(t, "ash elm fir", topic)

	_, stats := catchUp(t, path, t.TempDir())
	if got := strings.Join([]string{stats.Get("posts_used").Raw, stats.Get("dropped.digest").Raw}, " "); got != "4 1" {
		t.Errorf("watch counted %s", stats.Raw)
	}
}
