package browsertest

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A Page is an open tab. A step that fails ends its test.
type Page struct {
	t   testing.TB
	tab context.Context

	mu                sync.Mutex
	requests, console []string
}

// Open loads a page, or skips the test if there is no Chromium.
func Open(t testing.TB, address string) *Page {
	t.Helper()
	tab, stop, err := Start(context.Background())
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("chromium is not on PATH")
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	p := &Page{t: t, tab: tab}
	if err := chromedp.Listen(tab, p.record); err != nil {
		t.Fatal(err)
	}
	p.Do(chromedp.Navigate(address))
	return p
}

func (p *Page) record(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		p.requests = append(p.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		p.console = append(p.console, e.ExceptionDetails.Text+" "+e.ExceptionDetails.Exception.Description)
	case *runtime.EventConsoleAPICalled:
		p.console = append(p.console, "console."+string(e.Type))
	case *log.EventEntryAdded:
		p.console = append(p.console, e.Entry.Text)
	}
}

// Traffic returns the addresses requested so far, and what reached the console.
func (p *Page) Traffic() (requests, console []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests), slices.Clone(p.console)
}

// Do takes some steps.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.tab, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// Await waits until a JavaScript condition holds.
func (p *Page) Await(condition string) {
	p.t.Helper()
	if err := chromedp.Do(p.tab, chromedp.Poll[chromedp.Void](condition)); err != nil {
		_, console := p.Traffic()
		p.t.Fatalf("waiting for %s: %v; the console has %q", condition, err, console)
	}
}

// Value returns the value of a JavaScript expression, once any promise is kept.
func Value[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Texts returns the text of each element that a selector finds.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return Value[[]string](p, "[...document.querySelectorAll(`"+selector+"`)].map(e => e.textContent)")
}

// Press types keys into an element.
func (p *Page) Press(selector, keys string) {
	p.Do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// ExpectText checks that the elements hold each part between them.
func (p *Page) ExpectText(selector string, parts ...string) {
	p.t.Helper()
	text := strings.Join(p.Texts(selector), "|")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			p.t.Errorf("%s lacks %q in %.400q", selector, part, text)
		}
	}
}

// OpenFile also checks, as the test ends, that the page loaded nothing else and logged nothing.
func OpenFile(t testing.TB, path string) *Page {
	address := FileURL(path)
	page := Open(t, address)
	t.Cleanup(func() {
		if requests, console := page.Traffic(); !slices.Equal(slices.Compact(requests), []string{address}) || len(console) > 0 {
			t.Errorf("requests: %q; console: %q", requests, console)
		}
	})
	return page
}
