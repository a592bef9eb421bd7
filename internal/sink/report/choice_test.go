package report_test

import (
	"fmt"
	"html"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"wordburst/internal/browsertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
	"wordburst/pipeline"
)

// bagOf writes a text with so many uses of each word, in random order.
func bagOf(t *testing.T, name string, uses map[string]int) string {
	var words []string
	for word, n := range uses {
		words = append(words, slices.Repeat([]string{word}, n)...)
	}
	slices.Sort(words)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return runtest.WriteFile(t, filepath.Join(t.TempDir(), name), strings.Join(words, " "))
}

func retype(page *browsertest.Page, keys string) {
	browsertest.Value[string](page, "document.querySelector('"+search+"').value = ''")
	page.Press(search, keys)
}

func TestReportOpensOnKeywordsAndShowsEachChoice(t *testing.T) {
	page, _ := openReport(t, pipeline.Settings{}, corpustest.Opticks(t))
	page.Do(chromedp.EmulateViewport(1280, 900))
	for _, selector := range []string{"#keywords [data-key=prism]", "#phrases [data-key='refrangible rays']", "#scatter", "#verdicts"} {
		page.ExpectInView(selector)
	}
	page.ExpectText("#scatter .label", "prism", "refrangible rays")
	page.ExpectText("#verdicts", "The model fits well")

	page.Press("#phrases [data-key='refrangible rays']", kb.Enter)
	page.ExpectText("#curves .legend", "refrangible rays", "fit", "chance")
	page.ExpectText("#barcodes", "refrangible rays above its shuffled twin")
	browsertest.Value[string](page, "scrollTo(0, 1e5), location.hash = 'word=lens'")
	page.Await("document.querySelector('#verdicts b').textContent === 'lens'")
	page.ExpectInView("#verdicts")

	page.AsPhone()
	page.Click("#close")
	page.Press("#keywords [data-key=prism]", kb.Enter)
	page.ExpectInView("#verdicts [data-key=prism]")
	page.Do(chromedp.KeyEvent(kb.Escape))
	page.Expect("document.activeElement.dataset.key === 'prism' && !byId('verdicts').checkVisibility({visibilityProperty: true})")
	page.Do(chromedp.Reload())
	page.ExpectInView("#verdicts [data-key=prism]")
}

func TestReportSaysWhyAWordHasNoRow(t *testing.T) {
	first := bagOf(t, "a-corpus-with-a-name-that-is-far-too-long-for-a-phone.txt", map[string]int{"in": 3000, "I": 200, "était": 150, "zebra": 140, "eta": 130, "love": 91, "secret": 4})
	second := bagOf(t, "another_corpus_with_a_name_that_is_far_too_long.txt", map[string]int{"in": 9000, "darcy": 300, "zebra": 100})
	page, source := openReport(t, pipeline.Settings{Compare: true, KeepCase: true}, first, second)
	if strings.Contains(source, "love") || strings.Contains(source, "secret") {
		t.Error("the page spells out a word that has no row")
	}
	for query, remark := range map[string]string{
		"love": "is used 91 times, and a row takes 100", "darcy": "It has a row in another_corpus", "etait": "spells it “était”", "secret": "fewer than 5 times",
	} {
		retype(page, query)
		page.ExpectText("#words .remark", remark)
	}
	for _, query := range []string{"I", "I", "etait", "darcy"} {
		retype(page, query+kb.Enter)
	}
	if got := browsertest.Value[[]string](page, "chosenWords()"); !slices.Equal(got, []string{"I", "était", "darcy"}) {
		t.Errorf("Enter chose %q", got)
	}
	page.ExpectText("#verdicts [data-key=darcy]", "phone.txt is used fewer than 5 times", "long.txt: 300 uses")
	retype(page, "zebra"+kb.Enter)
	page.ExpectText("#verdicts", "“I” made way")

	retype(page, "x"+kb.Backspace)
	page.Press("#words thead [data-key=word]", kb.Enter)
	if got := page.Texts(wordCells); !slices.Equal(got, []string{"eta", "était", "I", "in", "zebra"}) {
		t.Errorf("the words sort as %q", got)
	}
	page.AsPhone()
	page.Expect("[document.documentElement, ...document.querySelectorAll('.scroll')].every(e => e.scrollWidth <= e.clientWidth)")
}

func TestComparedFiguresShareTheirAxes(t *testing.T) {
	opticks := runtest.ReadFile(t, corpustest.Opticks(t))
	start := runtest.WriteFile(t, filepath.Join(t.TempDir(), "start.txt"), opticks[:strings.Index(opticks[len(opticks)/4:], "\n")+len(opticks)/4])
	page, _ := openReport(t, pipeline.Settings{Compare: true}, corpustest.Opticks(t), start)
	for _, kind := range []string{"quality", "classes", "collations", "correlation", "convergence"} {
		ticks := browsertest.Value[[]string](page, fmt.Sprintf(`[...document.querySelectorAll('.figures #%s svg')].map(chart =>
			[...chart.querySelectorAll('text')].map(text => text.textContent).filter(text => /^[-−\d.,]+$/.test(text)).join(' '))`, kind))
		if len(ticks) != 2 || ticks[0] != ticks[1] || ticks[0] == "" {
			t.Errorf("the ticks of %s are %q", kind, ticks)
		}
	}
}

func TestALargeReportIsBoundedAndSaysWhatItLeftOut(t *testing.T) {
	corpustest.Long(t)
	uses := map[string]int{}
	for i := range 40_000 {
		uses[fmt.Sprint("w", i)] = 150 - i/400
	}
	page, source := openReport(t, pipeline.Settings{Numbers: true, MinCount: 50}, bagOf(t, "wide.txt", uses))
	if len(source) > 15e6 {
		t.Errorf("the page has %d bytes", len(source))
	}
	page.ExpectText("#notes", "The table has 20,000 of the 40,000 words", "pictures of 5,000")
	retype(page, "w39999"+kb.Enter)
	retype(page, "w15000"+kb.Enter)
	page.ExpectText("#verdicts", "w39999 is used 51 times, too few for a row of this page", "w15000: 113 uses", "Its pictures were left out")
}

// A notebook shows the page in a frame that has no address of its own.
func TestAWordCanBeChosenInANotebooksFrame(t *testing.T) {
	_, source := openReport(t, pipeline.Settings{}, corpustest.Opticks(t))
	notebook := `<iframe sandbox="allow-scripts allow-same-origin" srcdoc="` + html.EscapeString(source) + `"></iframe>`
	page := browsertest.Open(t, browsertest.FileURL(runtest.WriteFile(t, filepath.Join(t.TempDir(), "notebook.html"), notebook)))
	const prism = `frames[0].document.querySelector('#keywords [data-key=prism]')`
	page.Await("Boolean(" + prism + ")")
	browsertest.Value[bool](page, prism+".click(), true")
	page.Expect(`frames[0].document.getElementById('verdicts').textContent.includes('prism')`)
}
