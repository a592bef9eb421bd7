//go:build unix

package main

import (
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/browsertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

const hostileWord = `</script><img/src=x/onerror=window.owned=1>`

func (w *watching) pipe(posts []string) {
	w.t.Helper()
	_, err := io.WriteString(w.stdin, strings.Join(posts, "\n")+"\n")
	w.must(err)
}

func awaitText(p *browsertest.Page, selector, text string) {
	p.Await("document.querySelector('" + selector + "')?.textContent.includes(`" + text + "`)")
}

func TestTheDashboardKeepsUpAndSaysWhenItIsStale(t *testing.T) {
	corpustest.Long(t)
	t.Parallel()
	posts := burstyForum(5300, "eclipse", hostileWord)
	w := startWatch(t, "-", "--state", t.TempDir(), "--tokens", "whitespace", "--min-count", "50")
	p := browsertest.Open(t, w.url+"/#word=eclipse")
	awaitText(p, "#bursts-note", "None yet")
	awaitText(p, "#quiet", "No post has come yet")
	p.ExpectText("#keywords", "They will come with the posts")
	p.ExpectText("#window", "--window")
	p.ExpectText("main", "the smaller β is, the burstier", "Chance is how likely", "still to read (lag)")

	w.pipe(posts)
	awaitText(p, "#posts", "5,300")
	awaitText(p, "#events .under-way", hostileWord)
	awaitText(p, "#curves", "The hazard")
	if words := p.Texts("#events tbody button"); !slices.Equal(words, []string{hostileWord, "eclipse"}) {
		t.Errorf("the bursts are %q", words)
	}
	for selector, least := range map[string]int{"#timeline .event": 2, "#words tbody tr": 15, "#scatter .dots": 1, "#curves svg": 1} {
		if n := len(p.Texts(selector)); n < least {
			t.Errorf("there are %d of %s", n, selector)
		}
	}
	if figures := p.Texts("#lag, #stale"); !slices.Equal(figures, []string{"", "0"}) {
		t.Errorf("the warning and the lag are %q", figures)
	}
	p.Click("#events tbody button")
	awaitText(p, "#said", "A pipe cannot be read again")
	requests, console := p.Traffic()
	if len(console) > 0 || len(p.Texts("img")) > 0 || slices.ContainsFunc(requests, func(url string) bool { return !strings.HasPrefix(url, w.url+"/") }) {
		t.Errorf("it asked for %q, and the console has %q", requests, console)
	}
	if status, page := w.request(http.MethodGet, "/", ""); status != http.StatusOK || strings.Contains(page, "<img") || !strings.Contains(page, "onerror") {
		t.Errorf("a fresh page has the status %d, or the word is markup in it, or is missing", status)
	}
	for _, path := range []string{"/", "/api/report", "/api/bursts", "/api/events"} {
		if status, _ := w.request(http.MethodGet, path, "forum.example"); status != http.StatusMisdirectedRequest {
			t.Errorf("%s under another host's name has the status %d", path, status)
		}
	}

	w.kill()
	awaitText(p, "#stale", "has not answered since")
	startWatch(t, "-", "--state", t.TempDir(), "--listen", strings.TrimPrefix(w.url, "http://"))
	p.Await("!document.querySelector('#stale').textContent && document.querySelector('#posts').textContent === '0'")
}

func TestTheReportHasATimeLineWithoutIds(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "report.html")
	wordburst(t, "report", postsFile(t, burstyForum(8000, burstTopics...)...), "--min-count", "500", "--exclude-words", runtest.WordList(t, "blizzard"), "-o", path)
	if page := runtest.ReadFile(t, path); strings.Contains(page, "post40") || strings.Contains(page, "blizzard") {
		t.Error("the report names a post or an excluded word")
	}
	p := browsertest.Open(t, browsertest.FileURL(path))
	inOrder := browsertest.Value[[]string](p, `[...document.querySelectorAll('#timeline .event .burst')]
		.sort((a, b) => a.getBBox().x - b.getBBox().x).map(bar => bar.textContent.split(':')[0])`)
	if !slices.Equal(inOrder, burstTopics[:3]) {
		t.Errorf("the time line has %q", inOrder)
	}
}

func openReport(t *testing.T, args ...string) (page *browsertest.Page, source string) {
	path := filepath.Join(t.TempDir(), "report.html")
	wordburst(t, append([]string{"report", "-o", path}, args...)...)
	return browsertest.OpenFile(t, path), runtest.ReadFile(t, path)
}

func TestReportSettingsMakeItAgain(t *testing.T) {
	page, source := openReport(t, corpustest.Opticks(t), "--min-count", "300", "--trim", "1", "--workers", "1")
	settings := runtest.WriteFile(t, filepath.Join(t.TempDir(), "settings.yaml"), page.Texts("#settings")[0])
	if wordburst(t, "report", "--config", settings) != source {
		t.Error("the printed settings give another page")
	}
}
