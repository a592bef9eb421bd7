//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"wordburst/internal/browsertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

// Only the text of posts holds these, as none is a word that is counted.
const hostileSubject, hostileText = `<img src=x onerror=window.owned=1> 4711 </script>`, `<b1>0815</b1>`

// talkativeForum is a [burstyForum] with markup in each subject, and beside each use of "eclipse".
func talkativeForum(n int, topics ...string) []string {
	posts := burstyForum(n, topics...)
	for i, post := range posts {
		post = strings.Replace(post, "eclipse", hostileText+" eclipse", 1)
		posts[i] = strings.Replace(post, "{", fmt.Sprintf(`{"subject":%q,`, hostileSubject), 1)
	}
	return posts
}

func mboxOf(posts []string) string {
	var mbox strings.Builder
	for _, post := range posts {
		field := func(name string) string { return gjson.Get(post, name).String() }
		fmt.Fprintf(&mbox, "From a@example.org Mon Jan  1 00:00:00 2001\nFrom: %s@example.org\nMessage-ID: <%s@example.org>\nDate: %s\nSubject: %s\n\n%s\n\n",
			field("author"), field("id"), gjson.Get(post, "time").Time().Format("2 Jan 2006 15:04:05 -0700"), field("subject"), field("text"))
	}
	return mbox.String()
}

func discloses(text string) bool {
	return strings.Contains(text, "4711 ") || strings.Contains(text, "0815<") || strings.Contains(text, `0815\u003c`)
}

func expectWhatWasSaid(t *testing.T, p *browsertest.Page) {
	t.Helper()
	awaitText(p, "#said", hostileSubject)
	p.ExpectText("#said blockquote", hostileText)
	p.ExpectText("#event", "authors", "times the usual rate", "Its words")
	p.ExpectInView("#event .headline")
	p.Expect("!window.owned && !document.querySelector('img, b1') && document.querySelector('#event .plot .line')")
}

func TestAReportOpensAnEvent(t *testing.T) {
	t.Parallel()
	archive := postsFile(t, talkativeForum(6000, "eclipse totality", "blackout")...)
	p, _ := openReport(t, archive, "--excerpts", "--min-count", "500")
	p.ExpectText("#bursts-note", "2 events (3 alerts)")
	p.Expect(`[...document.querySelectorAll('#timeline .event')].every(event => {
		const [label, bar] = ['text', 'path'].map(part => event.querySelector(part).getBBox());
		return label.x < bar.x + bar.width && bar.x < label.x + label.width && bar.y - label.y < 24;
	})`)
	p.Press("#events thead [data-key=start]", kb.Enter)
	if got := p.Download("#events .download"); len(got) != 3 || got[1][0] != "blackout" || len(strings.Fields(got[2][0])) != 2 {
		t.Errorf("with the latest first, the CSV is %q", got)
	}
	p.Click("#timeline .event")
	p.ExpectText("#event .headline", "blackout")
	p.ExpectInView("#event .headline")

	p.Press("#events .search", "TOTAL"+kb.Enter)
	expectWhatWasSaid(t, p)
	p.Click("#event [data-key=totality] button")
	p.ExpectText("#verdicts", "totality is used ", "Its bursts:2024-03-03")
	p.Click(".own-bursts button")
	p.ExpectText("#event .headline", "eclipse", "totality")

	p, source := openReport(t, archive, "--min-count", "500")
	p.Click("#events tbody button")
	p.ExpectText("#said", "--excerpts")
	if discloses(source) {
		t.Error("a default report holds a subject or an excerpt")
	}
}

// The burst is in posts that no one answers, which a report's words leave out.
func TestAReportHasTheAlertsOfBurstsEvenFromAPipe(t *testing.T) {
	t.Parallel()
	posts := burstyForum(4400, "eclipse")
	for i := range 4000 {
		posts[i] = strings.Replace(posts[i], "{", `{"subject":"one thread",`, 1)
	}
	mbox := mboxOf(posts)
	rows := runtest.ParseTable(wordburst(t, "bursts", runtest.WriteFile(t, filepath.Join(t.TempDir(), "a.mbox"), mbox)))
	command := exec.Command("wordburst", "report", "-")
	command.Stdin = strings.NewReader(mbox)
	command.Stderr = t.Output()
	page, err := command.Output()
	if err != nil || len(rows) != 1 {
		t.Fatal(err, rows)
	}
	_, data, _ := strings.Cut(string(page), `type="application/json">`)
	want := fmt.Sprintf(`[240000,1,["eclipse"],%s]`, rows[0]["posts"])
	if got := gjson.Get(data, "corpora.0.[length,bursts.alerts,bursts.events.0.words,bursts.events.0.posts]").Raw; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBurstsNamesEventsAndQuotesOnlyOnRequest(t *testing.T) {
	t.Parallel()
	archive := postsFile(t, talkativeForum(4400, "eclipse totality")...)
	plain := wordburst(t, "bursts", archive)
	if rows := runtest.ParseTable(plain); discloses(plain) || len(rows) != 2 || rows[0]["event"] != rows[1]["event"] || !strings.Contains(rows[0]["event"], "@") {
		t.Errorf("the alerts are\n%s", plain)
	}
	for _, row := range runtest.ParseTable(wordburst(t, "bursts", archive, "--excerpts")) {
		if row["subjects"] != hostileSubject || !strings.Contains(row["excerpt"], hostileText+" eclipse totality") {
			t.Errorf("the alert is %q", row)
		}
	}
}

func firstEvent(w *watching) (body string) {
	w.await("an event is listed", func() bool { return w.json("/api/events").Get("total").Int() > 0 })
	return w.json("/api/events/" + w.json("/api/events").Get("events.0.ids.0").String()).Raw
}

func TestWatchDisclosesTextOnlyOnLoopbackOrOnRequest(t *testing.T) {
	t.Parallel()
	posts, state, alerts := talkativeForum(4400, "eclipse"), t.TempDir(), filepath.Join(t.TempDir(), "alerts.jsonl")
	archive := postsFile(t, posts...)
	catchUp(t, archive, state, "--alerts", alerts)
	catchUp(t, archive, state, "--alerts", alerts+"2", "--excerpts")
	decoder, _ := zstd.NewReader(nil)
	defer decoder.Close()
	checkpoint, err := decoder.DecodeAll([]byte(runtest.ReadFile(t, filepath.Join(state, "checkpoint"))), nil)
	if err != nil || discloses(string(checkpoint)) || discloses(runtest.ReadFile(t, alerts)) || !discloses(runtest.ReadFile(t, alerts+"2")) {
		t.Errorf("only the second file of alerts may hold text (%v)", err)
	}
	for flags, want := range map[string]bool{"": true, "--allow-host proxy.example": false, "--listen 0.0.0.0:0": false, "--listen 0.0.0.0:0 --excerpts": true} {
		w := startWatch(t, append([]string{archive, "--state", state}, strings.Fields(flags)...)...)
		w.url = "http://127.0.0.1" + w.url[strings.LastIndex(w.url, ":"):]
		if detail := firstEvent(w); discloses(detail) != want || !strings.Contains(detail, "usual_rate") {
			t.Errorf("with %q, the event is %s", flags, detail)
		}
		for _, path := range []string{"/", "/api/report", "/api/events", "/api/bursts"} {
			if _, body := w.request("GET", path, ""); discloses(body) {
				t.Errorf("%s holds text", path)
			}
		}
		w.kill()
	}

	w := startWatch(t, archive, "--state", state)
	slices.Reverse(posts)
	runtest.WriteFile(t, archive, strings.ReplaceAll(strings.Join(posts, "\n")+"\n", "4711", "4712"))
	if detail := firstEvent(w); !strings.Contains(detail, "no longer where they were read") {
		t.Errorf("once other posts have their places, the event is %s", detail)
	}
}

func TestPostsAreReadAgainFromAFolder(t *testing.T) {
	corpustest.Long(t)
	t.Parallel()
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	fmt.Fprint(zip, mboxOf(talkativeForum(4400, "eclipse")))
	zip.Close()
	folder, maildir := t.TempDir(), t.TempDir()
	runtest.WriteFile(t, filepath.Join(folder, "2024.txt.gz"), packed.String())
	if detail := firstEvent(startWatch(t, folder, "--state", t.TempDir())); !discloses(detail) {
		t.Errorf("from a compressed file, the event is %s", detail)
	}

	for _, name := range []string{"new", "cur", "tmp"} {
		if err := os.Mkdir(filepath.Join(maildir, name), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	posts, state := talkativeForum(4400, "eclipse")[:4300], t.TempDir()
	for i := range posts {
		_, message, _ := strings.Cut(mboxOf(posts[i:i+1]), "\n")
		runtest.WriteFile(t, filepath.Join(maildir, "new", fmt.Sprint(1000+i, ".host")), message)
	}
	catchUp(t, maildir, state)
	for i := range posts { // a mail reader has seen them
		if err := os.Rename(filepath.Join(maildir, "new", fmt.Sprint(1000+i, ".host")), filepath.Join(maildir, "cur", fmt.Sprint(1000+i, ".host:2,S"))); err != nil {
			t.Fatal(err)
		}
	}
	if detail := firstEvent(startWatch(t, maildir, "--state", state)); !discloses(detail) {
		t.Errorf("from a Maildir, the event is %s", detail)
	}
}
