package browsertest

import (
	"encoding/csv"
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
)

// AsPhone makes the window 390 pixels wide, and as low as a phone's.
func (p *Page) AsPhone() {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(390, 664, chromedp.EmulateTouch))
	Value[bool](p, "new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(() => resolve(true))))")
}

// Click scrolls to an element, and presses the mouse in its middle. It does what it is given before letting go.
func (p *Page) Click(selector string, meanwhile ...func()) {
	p.t.Helper()
	at := Value[[2]float64](p, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: 'nearest'});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(document.querySelector(%q))`, selector))
	p.Do(chromedp.MouseEvent(chromedp.MousePressed, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for _, do := range meanwhile {
		do()
	}
	p.Do(chromedp.MouseEvent(chromedp.MouseReleased, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// ExpectInView checks that the middle of an element is in the window, and that nothing covers it.
func (p *Page) ExpectInView(selector string) {
	p.t.Helper()
	if !Value[bool](p, fmt.Sprintf(`(e => {
		const box = e.getBoundingClientRect();
		return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
	})(document.querySelector(%q))`, selector)) {
		p.t.Errorf("%s is out of view", selector)
	}
}

// Expect checks a JavaScript condition.
func (p *Page) Expect(condition string) {
	p.t.Helper()
	if !Value[bool](p, "Boolean("+condition+")") {
		p.t.Errorf("it is not so that %s", condition)
	}
}

// Download presses a button, and takes its CSV before the browser would save it. The file must have a byte-order mark.
func (p *Page) Download(button string) [][]string {
	p.t.Helper()
	text := Value[string](p, fmt.Sprintf(`new Promise(resolve => {
		URL.createObjectURL = blob => { resolve(blob.arrayBuffer()); return 'blob:taken'; };
		HTMLAnchorElement.prototype.click = () => {};
		document.querySelector(%q).click();
	}).then(bytes => new TextDecoder('utf-8', {ignoreBOM: true}).decode(bytes))`, button))
	text, marked := strings.CutPrefix(text, "\ufeff")
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked {
		p.t.Fatalf("the CSV has a byte-order mark: %v; its error: %v", marked, err)
	}
	return records
}
