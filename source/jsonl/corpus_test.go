package jsonl

import (
	"bytes"
	"compress/bzip2"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/source"
)

// forumPost is what encoding/json makes of a Pushshift or ConvoKit line.
type forumPost struct {
	ID, Body, Text, Author, Speaker string
	LinkID                          string `json:"link_id"`
	Conversation                    string `json:"conversation_id"`
	Created                         int64  `json:"created_utc"`
	Timestamp                       int64
}

func TestRealForums(t *testing.T) {
	for _, name := range []string{"reddit/RC_2006-01.bz2", "reddit/RC_2006-02.bz2", "convokit-cornell/utterances.jsonl"} {
		data := readForum(t, name)
		if !Format.Sniff(data[:source.HeadSize]) {
			t.Errorf("%s is not recognised", name)
		}
		parser, post := Format.NewParser(source.Options{}), new(source.Post)
		for line := range bytes.Lines(data) {
			var want forumPost
			if err := json.Unmarshal(line, &want); err != nil {
				t.Fatal(err)
			}
			if !parser.Parse(line, post) || !want.matches(post) {
				t.Fatalf("%s gives %s", line, Append(nil, post))
			}
			checkRoundTrip(t, post)
		}
	}
}

func (want forumPost) matches(post *source.Post) bool {
	body, id, thread := want.Body+want.Text, "t1_"+want.ID, "t3_"+strings.TrimPrefix(want.LinkID, "t3_")+want.Conversation
	if want.ID == want.Conversation {
		id = thread
	}
	var dropped source.Reason
	if body == "[deleted]" || body == "[removed]" {
		dropped = source.Deleted
	} else if want.Speaker == "AutoModerator" {
		dropped = source.Bot
	}
	return string(post.ID) == id && string(post.Thread) == thread && (len(post.Parents) == 0) == (id == thread) &&
		post.Time == 1000*(want.Created+want.Timestamp) && len(post.Groups) == 1 &&
		string(post.Author) == strings.TrimPrefix(want.Author+want.Speaker, "[deleted]") && post.Dropped == dropped
}

func readForum(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(corpustest.Dir(t, "forums"), name))
	if err == nil && strings.HasSuffix(name, ".bz2") {
		data, err = io.ReadAll(bzip2.NewReader(bytes.NewReader(data)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}
