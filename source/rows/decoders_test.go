package rows

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"wordburst/internal/source/sourcetest"
	"wordburst/source"
)

const (
	jan2  = 1_641_081_600_000 // 2022
	jan13 = jan2 + 11*24*3_600_000
)

// garden is what each of gardenForms holds.
var garden = []sourcetest.Post{
	{ID: "1", Time: jan2, Author: "kim", Text: "Prune the \"old\" hedge,\nplease"},
	{ID: "2", Parents: []string{"1"}, Time: jan13, Author: "pat", Text: "The pears are ripe now"},
}

const (
	hedgeCell = `"Prune the ""old"" hedge,` + "\n" + `please"`
	hedgeJSON = `{"id": 1, "parent": null, "time": "2022-01-02", "author": "kim", "text": "Prune the \"old\" hedge,\nplease"}`
	pearsJSON = "{\n \"id\": 2, \"parent\": 1, \"time\": 20220113,\n \"author\": \"pat\", \"x\": [\"}\\\\\"], \"text\": \"The pears are ripe now\"\n}"
)

type sample struct {
	decoder *source.Decoder
	data    string
}

var gardenForms = map[string]sample{
	"commas": {CSV, "id,parent,time,author,text\n1,,2022-01-02,kim," + hedgeCell + "\n2,1.0,2022-01-13,pat,The pears are ripe now"},
	"a spreadsheet": {CSV, "Garden talk;;;;\n\nID;Parent ID;Date;User;Message\n1;;02/01/2022;kim;" + hedgeCell + "\n;;;;\n" +
		"2;1;13/01/2022;pat;The pears are ripe now\n"},
	"tabs and serial dates": {CSV, "id\tparent\tdate\tauthor\tbody\n1\t\t44563\tkim\t" + hedgeCell + "\n2\t1\t44574\tpat\tThe pears are ripe now\n3\t\t\t\t\t?\n"},
	"R's row names":         {CSV, "id,parent,time,author,text\n\"a\",1,NA,1/2/22,kim," + hedgeCell + "\n\"b\",2,1,1/13/22,pat,The pears are ripe now\n"},
	"joined tables": {CSV, "id,parents,time,author,text\n1,[],2022-01-02,kim," + hedgeCell + "\n" +
		"id,parents,time,author,text\n2,['1'],2022-01-13,pat,The pears are ripe now\n"},
	"a list":         {JSON, "[" + hedgeJSON + ",\n" + pearsJSON + "]"},
	"spread objects": {JSON, strings.Replace(hedgeJSON, ",", ",\n", 1) + pearsJSON},
	"a wrapper":      {JSON, `{"tags": [{"name": "pear"}], "data": {"count": 2, "posts": [` + hedgeJSON + "," + pearsJSON + "]}}\n"},
	"attributes": {XML, `<?xml version="1.0"?><!-- <row/> --><rows><row id="1" parent="" time="2022-01-02" author='kim' text='Prune the "old" hedge,&#xA;please'/>` +
		`<row id="2" parent="1" time="2022-01-13" author="pat" text="The pears are ripe&#32;now"></row></rows>`},
	"children": {XML, "<forum>\n<entry id=\"1\"><parent/><date>2022-01-02</date><user>kim</user><body>Prune the &quot;old&quot; hedge,\nplease</body></entry>\n" +
		"<entry id=\"2\"><parent>1</parent><date>2022-01-13</date><user>pat</user><body><![CDATA[The pears]]> are ripe now</body></entry>\n</forum>\n"},
}

func TestEveryFormGivesTheSamePosts(t *testing.T) {
	for name, form := range gardenForms {
		want := garden
		if strings.HasSuffix(form.data, "?\n") { // a row with a cell too many
			want = append(want[:2:2], sourcetest.Post{Dropped: source.Malformed})
		}
		t.Run(name, func(t *testing.T) { sourcetest.RunPosts(t, form.decoder, form.data, want) })
	}
}

func gardenInParquet(t testing.TB) string {
	type author struct {
		Name string `parquet:"name"`
	}
	type post struct {
		ID      int64     `parquet:"id"`
		Parents []string  `parquet:"parents,list"`
		Time    time.Time `parquet:"created_at,timestamp(microsecond)"`
		Author  author    `parquet:"author"`
		Scores  []float64 `parquet:"scores,list"`
		Text    string    `parquet:"essay"`
	}
	var file bytes.Buffer
	posts := []post{
		{1, nil, time.UnixMilli(jan2), author{"kim"}, []float64{1, 2}, garden[0].Text},
		{2, []string{"1"}, time.UnixMilli(jan13), author{"pat"}, nil, garden[1].Text},
	}
	if err := parquet.Write(&file, posts, parquet.MaxRowsPerRowGroup(1)); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestParquet(t *testing.T) {
	file := gardenInParquet(t)
	sourcetest.RunPosts(t, Parquet, file, garden)
	if format, _, _ := sourcetest.Decode(Parquet, sourcetest.Document([]byte(file))); strings.Contains(format.Name(), "scores") {
		t.Errorf("a needless column is read: %s", format.Name())
	}
}

const chat = `13/1/22, 00:00 - Kim made the group "Pears: ripe?"
13/1/22, 00:01 - Kim Holm: Prune the hedge
at 10:30 - or later
[13.01.22, 12:02:00 AM] Pat: Ripe now <This message was edited>
13/1/22, 00:03 – Pat: <Media omitted>
13/1/22, 00:04 - Pat: This message was deleted
`

func TestWhatsApp(t *testing.T) {
	sourcetest.RunPosts(t, WhatsApp, chat, []sourcetest.Post{
		{Dropped: source.NotAPost},
		{Time: jan13 + 60_000, Author: "Kim Holm", Text: "Prune the hedge\nat 10:30 - or later", Unthreaded: true},
		{Time: jan13 + 120_000, Author: "Pat", Text: "Ripe now", Unthreaded: true},
		{Dropped: source.NotAPost},
		{Dropped: source.Deleted},
	})
}

// describeAll decodes a file, and describes its posts or what stops it.
func describeAll(s sample, options source.Options) string {
	doc := sourcetest.Document([]byte(s.data))
	doc.Posts = options
	format, data, err := sourcetest.Decode(s.decoder, doc)
	if err != nil {
		return err.Error()
	}
	var posts []string
	parser, post := format.NewParser(options), new(source.Post)
	for _, record := range sourcetest.Records(format, data) {
		if parser.Parse(record, post) {
			posts = append(posts, describe(post))
		}
	}
	return strings.Join(posts, "\n")
}

func TestWhatTheFirstRowsShow(t *testing.T) {
	for s, want := range map[sample]string{
		{CSV, "ham,The pears are ripe now\nspam,\"Buy, buy and buy again\"\nham,\"Ripe\" is a strong word\n"}: `text=The pears are ripe now|unthreaded
text=Buy, buy and buy again|unthreaded
text="Ripe" is a strong word|unthreaded`,
		{CSV, "n,review\n1,a<br />b\n2,c<br />d\n3,e&#39;s<br />\n"}:                      "text=a b|unthreaded\ntext=c d|unthreaded\ntext=e's|unthreaded",
		{JSON, `{"time":0,"text":"a"}` + "\n" + `{"time":1859,"text":"b"}` + "\n"}:        "time=0|text=a|unthreaded\ntime=1859000|text=b|unthreaded",
		{JSON, "{\n\"body\": \"One to a file\"\n}"}:                                       "text=One to a file|unthreaded",
		{JSON, `[{"text":"a"},{"text":oops},{"text":"b"}]`}:                               "text=a|unthreaded\ndropped=malformed\ntext=b|unthreaded",
		{XML, `<a><r text="a"/><r text="b/><r text="c &own;"/></a>`}:                      "text=a|unthreaded\ndropped=malformed\ntext=c &own;|unthreaded",
		{CSV, "id,year,text\n7,1859,One\n7,1859,Two\n"}:                                   "time=-3502828800000|text=One|unthreaded\ntime=-3502828800000|text=Two",
		{CSV, "question,answer\nAre the pears ripe now,They will be ripe soon\n"}:         "no evident column of text: it has question, answer; name the text, as in --field text=question",
		{CSV, "date,text\n1/2/2022,Ripe\n"}:                                               "--dates day-first",
		{JSON, `[{"text":"a"},{"text":"b"}`}:                                              "the JSON is truncated",
		{JSON, `{"name":"pears","version":"1.0"}`}:                                        "JSON with no evident column of text",
		{JSON, `{"a":[{"text":"one"},{"text":"two"}],"b":[{"text":"three"}]}`}:            "posts both in a and in b",
		{XML, `<a><r text="a"/><r text="b"/>`}:                                            "the XML is truncated",
		{XML, `<?xml version="1.0"?><book><para>The pears are ripe</para><para/></book>`}: "--input-format html",
		{XML, `<?xml version="1.0"?><mediawiki><page><text>a</text></page></mediawiki>`}:  "a MediaWiki dump",
		{Parquet, "PAR1\x15\x00 and no more"}:                                             "the Parquet data is truncated",
	} {
		if got := describeAll(s, source.Options{}); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", s.data, got, want)
		}
	}
}

func TestKnownExports(t *testing.T) {
	for s, want := range map[sample]string{
		{XML, `<posts><row Id="2" PostTypeId="2" ParentId="1" OwnerUserId="7" Body="&lt;p&gt;Ripe&lt;pre&gt;x"/><row Id="3" PostTypeId="4" Body=""/></posts>`}: "id=2|thread=1|parents=1|author=7|text=Ripe\nid=3|thread=3|dropped=not_a_post",
		{XML, `<comments><row Id="2" PostId="1" Score="0" Text="[Ripe](/a)"/></comments>`}:                                                                     "id=comment-2|parents=1|text=[Ripe]",

		{JSON, `{"post_stream":{"posts":[{"topic_id":9,"post_number":2,"reply_to_post_number":1,"post_type":1,"username":"kim","cooked":"<aside>pat: Ripe?</aside>Yes"}]}}`}:     "id=9/2|thread=9|parents=9/1|author=kim|text=Yes",
		{JSON, `{"by":"kim","id":2,"title":"Pears","text":"I don&#x27;t<p>&gt; old","time":1640000002,"type":"story"}`}:                                                          "id=2|time=1640000002000|author=kim|text=Pears I don't",
		{JSON, `[{"type":"message","ts":"1640000002.5","user":"U1","text":"<@U2> ripe :pear: <http://a.org|see> &amp; ` + "```x```" + `"}]`}:                                     "id=1640000002.5|time=1640000002500|author=U1|groups=folder|text=ripe see &",
		{JSON, `{"channel":{"name":"pears"},"messages":[{"id":"2","type":"Reply","isPinned":false,"timestamp":"2022-01-02","author":{"id":"7"},"content":"Ripe"}]}`}:             "id=2|time=1641081600000|author=7|groups=pears|text=Ripe",
		{JSON, `{"chats":{"list":[{"name":"Pat","id":5,"messages":[{"id":2,"type":"message","from_id":"u","text":["Ri",{"type":"bold","text":"pe"}]}]}]}}`}:                      "id=5/2|author=u|groups=Pat|text=Ripe",
		{JSON, `{"orderedItems":[{"type":"Create","actor":"kim","object":{"id":"b","inReplyTo":"a","content":"<p>Ripe</p>"}}]}`}:                                                 "id=b|parents=a|author=kim|text=Ripe",
		{JSON, `{"did":"kim","time_us":1640000002000000,"kind":"commit","commit":{"operation":"create","collection":"app.bsky.feed.post","rkey":"b","record":{"text":"Ripe"}}}`}: "id=at://kim/app.bsky.feed.post/b|time=1640000002000|author=kim|text=Ripe",
		{JSON, `[{"url":"i/1","comments_url":"c","number":1,"title":"Pears","body":null,"user":{"login":"kim"}}]`}:                                                               "id=i/1|thread=i/1|author=kim|text=Pears",
	} {
		if got := describeAll(s, source.Options{}); got != want {
			t.Errorf("%s\n got %s\nwant %s", s.data, got, want)
		}
	}
}

func TestAUsersMapping(t *testing.T) {
	exports, err := source.ParseMappings([]byte("rows: b\ndeleted: {gone: true}\nmarkup: html\nfields:\n  id: ${../site}-${n}\n  text: [said, wrote]\n"))
	if err != nil {
		t.Fatal(err)
	}
	file := sample{JSON, `{"site":"s","a":[{"text":"no"}],"b":[{"n":1,"wrote":"<b>R</b>ipe"},{"n":2,"gone":true}]}`}
	if got := describeAll(file, source.Options{Exports: exports}); got != "id=s-1|text=Ripe|unthreaded\nid=s-2|dropped=deleted|unthreaded" {
		t.Errorf("got %s", got)
	}
	for _, bad := range []string{"", "fields: {id: n}", "fields: {text: a, colour: b}", "field: {text: a}", "markup: rtf\nfields: {text: a}", "match: a\nfields: {text: a}"} {
		if _, err := source.ParseMappings([]byte(bad)); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}

func TestNestingOutsideRowsIsLimited(t *testing.T) {
	deep := sample{JSON, `{"a":[{"text":"x"}],` + "\n" + `"b":` + strings.Repeat("[", maxDepth)}
	if got := describeAll(deep, source.Options{}); !strings.Contains(got, "nested more than") {
		t.Errorf("got %s", got)
	}
}

func fuzzDecoder(f *testing.F, decoder *source.Decoder, seeds ...string) {
	for _, form := range gardenForms {
		if form.decoder == decoder {
			seeds = append(seeds, form.data)
		}
	}
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) { sourcetest.Survive(t, decoder, data) })
}

func FuzzCSV(f *testing.F)      { fuzzDecoder(f, CSV) }
func FuzzJSON(f *testing.F)     { fuzzDecoder(f, JSON) }
func FuzzXML(f *testing.F)      { fuzzDecoder(f, XML) }
func FuzzWhatsApp(f *testing.F) { fuzzDecoder(f, WhatsApp, chat) }
