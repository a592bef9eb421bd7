//go:build unix

package main

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/browsertest"
	"wordburst/internal/corpustest"
)

func TestTheDashboardOpensAnEventAndKeepsStillUnderTheHand(t *testing.T) {
	corpustest.Long(t)
	t.Parallel()
	b, posts := brokertest.StartFake(t), talkativeForum(5300, "blackout", "eclipse totality")
	topic, sent := b.CreateTopic(1, nil), 0
	w := startWatch(t, topic.String(), "--state", t.TempDir(), "--window", "30d")
	p := browsertest.Open(t, w.url+"/#word=")
	sendUpTo := func(n int) {
		b.Produce(topic, 0, brokertest.Values(posts[sent:n]...)...)
		sent = n
		w.awaitPosts(n)
		p.Await("feed.bursts?.words === " + w.json("/api/bursts").Get("words").Raw)
	}
	sendUpTo(5240)
	awaitText(p, "#window", "latest 30 days")
	p.AsPhone()
	p.ExpectInView("#events tbody tr:first-child.under-way")
	p.ExpectText("#events tbody tr:first-child", "eclipse", "totality")

	p.Click("#events tbody button", func() { browsertest.Value[bool](p, "drawBursts(), true") })
	expectWhatWasSaid(t, p)
	p.Click("#close")
	browsertest.Value[bool](p, "getSelection().selectAllChildren(document.querySelector('#events tbody tr:last-child td:nth-child(2)')), true")
	sendUpTo(5300)
	p.Expect("document.activeElement.closest('#events .under-way') && String(getSelection()).startsWith('2024-03-03')")

	// Three weeks pass without a post.
	browsertest.Value[bool](p, "(take => takeStatus = status => take({...status, now: new Date(Date.parse(status.now) + 21 * DAY).toISOString()}))(takeStatus), true")
	awaitText(p, "#quiet", "no post has come for 21 days")
	awaitText(p, "#events tbody tr", "idle 21 days")

	b.Stop()
	awaitText(p, "#stale", "the Kafka broker has not answered")
}

func TestAGroupsDashboardMergesLanesAndShowsThem(t *testing.T) {
	corpustest.Long(t)
	t.Parallel()
	b, posts := brokertest.StartFake(t), talkativeForum(4300, "eclipse")
	topic := b.CreateTopic(3, nil) // the last partition stays idle
	send := func(from, to int) {
		var lanes [2][]broker.Message
		for i := from; i < to; i++ {
			lanes[i/12%2] = append(lanes[i/12%2], broker.Message{Key: []byte(gjson.Get(posts[i], "thread").Str), Value: []byte(posts[i])})
		}
		b.Produce(topic, 0, lanes[0]...)
		b.Produce(topic, 1, lanes[1]...)
	}
	send(0, 3000)
	w := startWatch(t, topic.String(), "--group", "forum", "--warm-up", "100000", "--checkpoint-every", "3s")
	p := browsertest.Open(t, w.url)
	awaitText(p, "#bursts-note", "there are 90,000 in the busiest lane")
	awaitText(p, "#members", "1 member and 3 lanes")
	send(3000, 4300)
	awaitText(p, "#bursts-note", "1 event (2 alerts)")
	awaitText(p, "#facts", "Words258,000") // it changes with the checkpoints, after the count of posts has
	p.Click("#events tbody button")
	expectWhatWasSaid(t, p)
	if events := w.json("/api/bursts").Get("open.#.event").Array(); len(events) != 2 || events[0].Str == events[1].Str {
		t.Errorf("the alerts' own events are %v", events)
	}
	if states := p.Texts("#lanes td:nth-child(3)"); !slices.Equal(states, []string{"current", "current", "current"}) {
		t.Errorf("the lanes are %q", states)
	}
}

func TestTheAPIFoldsCaseAndSendsLittle(t *testing.T) {
	t.Parallel()
	w := startWatch(t, postsFile(t, liveForum(300)...), "--state", t.TempDir())
	w.await("all are in the table", func() bool { return w.json("/api/words/Marker").Get("row.count").Int() == 300 })
	get := func(path, tag string) *http.Response {
		request, err := http.NewRequest(http.MethodGet, w.url+path, nil)
		w.must(err)
		request.Header.Set("If-None-Match", tag)
		response, err := http.DefaultClient.Do(request)
		w.must(err)
		return response
	}
	first := get("/api/report", "")
	defer first.Body.Close()
	second := get("/api/report", first.Header.Get("ETag"))
	defer second.Body.Close()
	if !first.Uncompressed || second.StatusCode != http.StatusNotModified {
		t.Errorf("the first answer came compressed: %v; the second has the status %d", first.Uncompressed, second.StatusCode)
	}
	if curves := w.json("/api/report?word=marker").Get("corpora.0.curves.@keys").Raw; strings.TrimSpace(curves) != `["marker"]` {
		t.Errorf("it sends the curves of %s", curves)
	}
}
