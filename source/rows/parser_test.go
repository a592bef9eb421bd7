package rows

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"

	"wordburst/source"
)

func parse(t testing.TB, line string, options source.Options) *source.Post {
	t.Helper()
	var post source.Post
	if !JSONLines.NewParser(options).Parse([]byte(line), &post) {
		t.Fatalf("%q is no post", line)
	}
	return &post
}

// describe lists the fields that are set, with the text's white space made plain.
func describe(p *source.Post) string {
	var parts []string
	add := func(name string, texts ...[]byte) {
		if joined := bytes.Join(texts, []byte(",")); len(joined) > 0 {
			parts = append(parts, name+"="+string(joined))
		}
	}
	add("id", p.ID)
	add("thread", p.Thread)
	add("parents", p.Parents...)
	if p.Time != source.NoTime {
		add("time", fmt.Append(nil, p.Time))
	}
	add("author", p.Author)
	add("subject", p.Subject)
	add("groups", p.Groups...)
	add("text", bytes.Join(bytes.Fields(p.Text), []byte(" ")))
	add("dropped", []byte(p.Dropped))
	if p.Unthreaded {
		parts = append(parts, "unthreaded")
	}
	return strings.Join(parts, "|")
}

func check(t *testing.T, options source.Options, cases map[string]string) {
	t.Helper()
	for line, want := range cases {
		if got := describe(parse(t, line, options)); got != want {
			t.Errorf("%.200s\n got %.200s\nwant %.200s", line, got, want)
		}
	}
}

var ownPosts = map[string]string{
	`{"id":"b","thread":"t","parent":"a","time":5,"author":"Ann","subject":"Tea","group":"g","text":"Hot"}`: "id=b|thread=t|parents=a|time=5000|author=Ann|subject=Tea|groups=g|text=Hot",

	`{"text":"only"}`:                                        "text=only|unthreaded",
	"\ufeff { \"text\" : \"joined\" }\r\n":                   "text=joined|unthreaded",
	`{"id":1,"parent":null,"text":"root"}`:                   "id=1|text=root",
	`{"id":12345678901234567890,"parent":7.0,"text":42}`:     "id=12345678901234567890|parents=7|text=42",
	`{"id":"<b@x>","parents":["<a@x>","<>",3],"text":null}`:  "id=b@x|parents=a@x,3",
	`{"group":["a","b"],"text":"> old\n  >> older\n1 > 0"}`:  "groups=a,b|text=1 > 0|unthreaded",
	`{"text":"[deleted] *a* &amp; b","dropped":"no"}`:        "text=[deleted] *a* &amp; b|unthreaded",
	`{"text":"> kept","clean":true}`:                         "text=> kept|unthreaded",
	`{"t\u0065xt":"\"\\\/\u00e9\ud83d\ude00 \ud83d\u0041"}`:  "text=\"\\/é😀 \ufffdA|unthreaded",
	`{"meta":{"text":"inner"},"text":"outer"}`:               "text=outer|unthreaded",
	`{"parent":NaN,"low":-Infinity,"text":"NaN \" NaN"}`:     `text=NaN " NaN`,
	`{"id":"a","thread":"t","content":"under another name"}`: "id=a|thread=t|dropped=malformed",
}

func TestOwnSchema(t *testing.T) { check(t, source.Options{}, ownPosts) }

const (
	comment    = `{"id":"c2","link_id":"t3_s","parent_id":"t1_c1","created_utc":"9","subreddit":"tea","score":3,"edited":false,`
	submission = `{"id":"s","created_utc":8.0,"subreddit":"tea","author":"ann","title":"Milk &amp; sugar"`
)

var forumPosts = map[string]string{
	comment + `"author":"bob","body":"&gt; sugar?\n\nNo & 1 &lt; 2"}`: "id=t1_c2|thread=t3_s|parents=t1_c1|time=9000|author=bob|groups=tea|text=No & 1 < 2",
	comment + `"author":"[deleted]","body":"Stays"}`:                  "id=t1_c2|thread=t3_s|parents=t1_c1|time=9000|groups=tea|text=Stays",
	comment + `"body":"&amp;gt; na&amp;iuml;ve&amp;#32;a&amp;copy"}`:  "id=t1_c2|thread=t3_s|parents=t1_c1|time=9000|groups=tea|text=> naïve a&copy",
	comment + `"body":"[removed]"}`:                                   "id=t1_c2|thread=t3_s|parents=t1_c1|time=9000|groups=tea|dropped=deleted",

	submission + `,"selftext":"Both?"}`:     "id=t3_s|thread=t3_s|time=8000|author=ann|subject=Milk & sugar|groups=tea|text=Milk & sugar Both?",
	submission + `}`:                        "id=t3_s|thread=t3_s|time=8000|author=ann|subject=Milk & sugar|groups=tea|text=Milk & sugar",
	submission + `,"selftext":"[deleted]"}`: "id=t3_s|thread=t3_s|time=8000|author=ann|subject=Milk & sugar|groups=tea|dropped=deleted",

	`{"id":"u2","conversation_id":"u1","reply-to":"u1","speaker":"Cy","timestamp":null,"text":"[deleted]","meta":{}}`:   "id=u2|thread=u1|parents=u1|author=Cy|text=[deleted]",
	`{"id":"s","root":"s","reply_to":null,"user":"[deleted]","timestamp":8,"text":"Hi","meta":{"subreddit":"tea"}}`:     "id=t3_s|thread=t3_s|time=8000|groups=tea|text=Hi",
	`{"id":"c1","root":"s","reply_to":"s","user":"bob","text":"&gt; Hi\n\nHello","meta":{"top_level_comment":"c1"}}`:    "id=t1_c1|thread=t3_s|parents=t3_s|author=bob|text=Hello",
	`{"id":"c2","root":"t3_s","reply-to":"c1","user":"cy","text":"[deleted]","meta":{"author_flair_text":"Oolongist"}}`: "id=t1_c2|thread=t3_s|parents=t1_c1|author=cy|dropped=deleted",
}

func TestForums(t *testing.T) { check(t, source.Options{}, forumPosts) }

func TestRedditsBotsAndPlaceholders(t *testing.T) {
	for line, want := range map[string]source.Reason{
		comment + `"author":"AutoModerator","body":"Add a flair."}`:       source.Bot,
		comment + `"body":"Fixed.\n\n^(I'm a bot)"}`:                      source.Bot,
		comment + `"body":"Fixed.\n\n^^I ^^am ^^a ^^bot"}`:                source.Bot,
		comment + `"body":"They say so.\n\nI am a bot, it seems."}`:       "",
		comment + `"body":"Me:\n* I am a botanist"}`:                      "",
		comment + `"body":"[ Removed by Reddit ]"}`:                       source.Deleted,
		comment + `"body":"[removed the lid]"}`:                           "",
		`{"created_utc":1,"subreddit":"tea","title":"[deleted by user]"}`: source.Deleted,
	} {
		if got := parse(t, line, source.Options{}).Dropped; got != want {
			t.Errorf("%s is dropped as %q", line, got)
		}
	}
}

func TestMarkedCode(t *testing.T) {
	line := comment + `"body":"Try:\n\n    brew(tea)\n"}`
	if post := parse(t, line, source.Options{}); string(post.Text) != "Try:\n\n" || string(post.Code) != "    brew(tea)\n" {
		t.Errorf("got %q and the code %q", post.Text, post.Code)
	}
	if post := parse(t, line, source.Options{KeepCode: true}); !bytes.Contains(post.Text, []byte("brew")) || len(post.Code) > 0 {
		t.Errorf("kept %q and the code %q", post.Text, post.Code)
	}
}

func TestBadLines(t *testing.T) {
	for _, line := range []string{`{"text":"cut`, `{"text":"a"`, `{"text":"a"}{"text":"b"}`, `["text"]`, `prose`, `{}`, `{"text":["a"]}`, `{"text":"\x"}`} {
		if got := parse(t, line, source.Options{}).Dropped; got != source.Malformed {
			t.Errorf("%s is dropped as %q", line, got)
		}
	}
	brackets := strings.Repeat("[", 20_000)
	check(t, source.Options{}, map[string]string{
		`{"text":"\"","x":` + brackets:  "dropped=too_deep",
		`{"text":"\"` + brackets + `"}`: `text="` + brackets + "|unthreaded",
	})
}

func TestListLimit(t *testing.T) {
	for _, key := range []string{"parents", "group"} {
		for items, want := range map[int]source.Reason{source.MaxItems: "", source.MaxItems + 1: source.TooLarge} {
			line := fmt.Sprintf(`{"text":"a",%q:[%s1]}`, key, strings.Repeat("1,", items-1))
			if got := parse(t, line, source.Options{}).Dropped; got != want {
				t.Errorf("%d items of %s: dropped as %q", items, key, got)
			}
		}
	}
}

func TestBlankLinesAreNoPost(t *testing.T) {
	for _, line := range []string{"", "\n", " \t\r\n", "\ufeff\r\n"} {
		if JSONLines.NewParser(source.Options{}).Parse([]byte(line), new(source.Post)) {
			t.Errorf("%q is a post", line)
		}
	}
}

func TestKeepQuotes(t *testing.T) {
	for _, line := range []string{`{"text":"> old\nnew"}`, comment + `"body":"&gt; old\n\nnew"}`} {
		if got := parse(t, line, source.Options{KeepQuotes: true}).Text; !bytes.Contains(got, []byte("old")) {
			t.Errorf("%s gives %q", line, got)
		}
	}
}

func TestFieldMapping(t *testing.T) {
	fields := map[string]string{"text": "body.content", "parent": "re", "group": "tags.#.name"}
	check(t, source.Options{Fields: fields}, map[string]string{
		`{"id":2,"re":1,"text":"no","body":{"content":"yes"},"tags":[{"name":"a"},{"name":"b"}]}`: "id=2|parents=1|groups=a,b|text=yes",

		`{"id":1,"body":{"content":"root"}}`: "id=1|text=root",
		`{"id":3,"text":"no"}`:               "id=3|dropped=malformed",
	})
	for _, field := range source.Fields {
		if new(record).slot(field) == nil {
			t.Errorf("%s cannot be mapped", field)
		}
	}
}

func TestWhere(t *testing.T) {
	where := map[string][]string{"group": {"TEA", "coffee"}, "meta.stars": {"5"}}
	check(t, source.Options{Where: where}, map[string]string{
		`{"group":["x","Tea"],"meta":{"stars":5},"text":"a"}`:   "groups=x,Tea|text=a|unthreaded",
		`{"group":"coffee","meta":{"stars":["5 "]},"text":"a"}`: "groups=coffee|text=a|unthreaded",
		`{"group":"teas","meta":{"stars":5},"text":"a"}`:        "groups=teas|dropped=not_selected|unthreaded",
		comment + `"body":"[deleted]"}`:                         "id=t1_c2|thread=t3_s|parents=t1_c1|time=9000|groups=tea|dropped=not_selected",
	})
}

func TestEncoding(t *testing.T) {
	check(t, source.Options{Encoding: charmap.ISO8859_1}, map[string]string{
		"{\"text\":\"caf\xe9\"}": "text=café|unthreaded",
		`{"text":"café"}`:        "text=café|unthreaded",
	})
	check(t, source.Options{Encoding: japanese.ShiftJIS}, map[string]string{"{\"text\":\"\x95\\\"}": "text=表|unthreaded"})
	check(t, source.Options{}, map[string]string{"{\"text\":\"caf\xe9\"}": "text=caf\xe9|unthreaded"})
}

func TestParsingDoesNotAllocate(t *testing.T) {
	parser, post := JSONLines.NewParser(source.Options{}), new(source.Post)
	for _, line := range []string{
		`{"id":1,"parents":["a"],"time":"2001-09-09T01:46:40Z","text":"caf\u00e9\n> old"}`,
		comment + `"body":"&gt; \"old\"\n\nnew"}`,
	} {
		record := []byte(line)
		if n := testing.AllocsPerRun(100, func() { parser.Parse(record, post) }); n > 0 {
			t.Errorf("%s takes %v allocations", line, n)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	text := strings.Repeat(`Warm the pot first, and let it stand for \"five\" minutes.\n`, 6)
	for name, line := range map[string]string{
		"own":    `{"id":2,"parent":1,"time":"2001-09-09T01:46:40Z","author":"ann","text":"` + text + `"}`,
		"reddit": comment + `"author":"ann","body":"&gt; How?\n\n` + text + `"}`,
	} {
		b.Run(name, func(b *testing.B) {
			parser, record, post := JSONLines.NewParser(source.Options{}), []byte(line), new(source.Post)
			b.SetBytes(int64(len(record)))
			b.ReportAllocs()
			for b.Loop() {
				parser.Parse(record, post)
			}
		})
	}
}
