package jsonl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"wordburst/source"
)

func TestAppend(t *testing.T) {
	post := source.Post{
		ID: []byte("b"), Parents: [][]byte{[]byte("z"), []byte("a")}, Time: 1_000_000_000_120,
		Groups: [][]byte{[]byte("tea")}, Text: []byte("> \"é\"\n\x00\xff"),
	}
	want := `so far {"id":"b","parents":["z","a"],"time":"2001-09-09T01:46:40.12Z","group":["tea"],` +
		`"clean":true,"text":"> \"é\"\n\u0000\udcff"}` + "\n"
	if got := Append([]byte("so far "), &post); string(got) != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func checkRoundTrip(t *testing.T, post *source.Post) {
	t.Helper()
	line := Append(nil, post)
	if !json.Valid(line) || !utf8.Valid(line) || bytes.IndexByte(line, '\n') != len(line)-1 {
		t.Fatalf("%q is not one line of JSON", line)
	}
	again := new(source.Post)
	Format.NewParser(source.Options{Encoding: charmap.ISO8859_1}).Parse(line, again)
	if got, want := fmt.Sprint(*again), fmt.Sprint(*post); got != want {
		t.Fatalf("%s\n got %s\nwant %s", line, got, want)
	}
}

func FuzzAppend(f *testing.F) {
	f.Add([]byte(" <id> "), []byte("> caf\xe9 \\ \"\r\n\ufffd\xed\xa0\x80"), int32(-5), false)
	f.Add([]byte("7.0"), []byte("[deleted]"), int32(0), true)
	f.Fuzz(func(t *testing.T, name, text []byte, time int32, unthreaded bool) {
		post := source.Post{ID: name, Time: int64(time) * 1001, Author: name, Subject: text, Text: text, Unthreaded: unthreaded}
		if !unthreaded && len(name) > 0 {
			post.Thread, post.Parents, post.Groups = text, [][]byte{name, name}, [][]byte{name}
		}
		checkRoundTrip(t, &post)
	})
}

func FuzzParse(f *testing.F) {
	for _, line := range []string{
		`{"id":"<b@x>","parents":["<a@x>",3],"time":5,"group":["a"],"text":"> old\n\u00e9\ud83d"}`,
		`{"id":"c2","link_id":"t3_s","created_utc":"9","author":"bob","body":"&gt; a\n\n    b\n[c](d)"}`,
		`{"id":"s","root":"s","user":"cy","text":"Hi","meta":{"subreddit":"tea"},"low":NaN}`,
		`{"by":"kim","id":2,"type":"comment","time":1640000002,"text":"a<p><pre>b</pre>"}`,
		`{"ts":"1.2","type":"message","text":"<@U1> :tea: <http://a|b> ` + "```c```" + `"}`,
	} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, record []byte) {
		Format.Sniff(record)
		var post source.Post
		before := bytes.Clone(record)
		if Format.NewParser(source.Options{}).Parse(record, &post) {
			checkRoundTrip(t, &post)
		}
		if !bytes.Equal(record, before) {
			t.Errorf("%q became %q", before, record)
		}
	})
}
