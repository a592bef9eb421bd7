package report_test

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"gonum.org/v1/gonum/stat"

	"wordburst/internal/browsertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
	"wordburst/pipeline"
	"wordburst/pipeline/run"
)

const wordCells, search = "#words tbody td:first-child", "#words .search"

func openReport(t *testing.T, settings pipeline.Settings, inputs ...string) (page *browsertest.Page, source string) {
	path := filepath.Join(t.TempDir(), "report.html")
	runtest.Do(t, run.Request{Command: "report", Inputs: inputs, Outputs: []string{path}, Settings: settings})
	return browsertest.OpenFile(t, path), runtest.ReadFile(t, path)
}

func betaIn(row map[string]string) float64 { return runtest.Cell(row, "beta") }

func TestReportByKeyboard(t *testing.T) {
	page, _ := openReport(t, pipeline.Settings{Tokens: "paper"}, corpustest.Opticks(t))
	want := runtest.ParseTable(runtest.ReadFile(t, "../../../cmd/wordburst/testdata/opticks.tsv"))
	page.ExpectText("#facts tr", "Words97,826", fmt.Sprint("Words in the table", len(want)))
	if got := page.Download("#words .download"); len(got) != 1+len(want) || got[1][0] != want[0]["word"] || got[1][3] != want[0]["beta"] {
		t.Errorf("the CSV has %d lines, and starts %q", len(got), got[:2])
	}

	page.Press("#words thead [data-key=beta]", kb.Enter)
	slices.SortFunc(want, func(a, b map[string]string) int { return cmp.Compare(betaIn(a), betaIn(b)) })
	page.Press("#words .next", kb.Enter)
	if got := page.Texts(wordCells); len(got) != 15 || got[0] != want[15]["word"] {
		t.Errorf("by β, the second page is %q; want it to start with %q", got, want[15]["word"])
	}

	page.Press(search, "Ligh"+kb.Enter)
	page.Await("location.hash === '#word=light' && document.querySelector('#verdicts b').textContent === 'light'")
	light := want[slices.IndexFunc(want, func(row map[string]string) bool { return row["word"] == "light" })]
	page.ExpectText("#verdicts", light["count"]+" uses", fmt.Sprintf("β = %.2f (95%% interval", betaIn(light)), "Poor fit")

	page.Press("#scatter", kb.ArrowLeft+kb.Enter)
	page.Await("location.hash === '#word=light&word=the'")
	page.Do(chromedp.Reload())
	for selector, n := range map[string]int{wordCells: 15, ".barcode": 4, "#curves .plot": 3, "#curves .line": 6, "#curves path.dashed": 6, ".panels svg": 10} {
		if got := len(page.Texts(selector)); got != n {
			t.Errorf("%d of %s, want %d", got, selector, n)
		}
	}
}

func TestReportDrawsTheFittedPoints(t *testing.T) {
	page, _ := openReport(t, pipeline.Settings{Tokens: "paper"}, corpustest.Opticks(t))
	for _, row := range runtest.ParseTable(runtest.ReadFile(t, "../../../cmd/wordburst/testdata/opticks.tsv"))[:20] {
		var xs, ys []float64
		for _, p := range browsertest.Value[[][2]float64](page, fmt.Sprintf("linePoints(currentCorpus().byWord.get(%q).curves)[0]", row["word"])) {
			xs, ys = append(xs, math.Log(p[0])), append(ys, math.Log(p[1]))
		}
		if _, slope := stat.LinearRegression(xs, ys, nil, false); !(math.Abs(slope-betaIn(row)) < 1e-6) {
			t.Errorf("the points of %s have the slope %v, not β = %s", row["word"], slope, row["beta"])
		}
	}
	if n := browsertest.Value[int](page, "levelsOf(currentCorpus().byWord.get('rings').curves.real).length"); n != 400 {
		t.Errorf("a barcode has %d cells", n)
	}
}

func TestReportTakesAClickAndNewData(t *testing.T) {
	page, _ := openReport(t, pipeline.Settings{Tokens: "paper"}, corpustest.Opticks(t))
	at := browsertest.Value[[2]float64](page, `(box => [box.x + scatter.spots[0].at[0], box.y + scatter.spots[0].at[1]])(byId('scatter').getBoundingClientRect())`)
	page.Do(chromedp.MouseClickXY(at[0], at[1]))
	page.Await("location.hash === '#word=the'")
	page.Do(chromedp.Evaluate[chromedp.Void](`{
		const data = JSON.parse(byId('data').textContent);
		data.corpora[0].columns[1].cells[0] = 12345;
		show(data);
	}`))
	page.ExpectText("#verdicts", "the: 12,345 uses")
}

func TestReportOfASummaryBesideAText(t *testing.T) {
	summary := filepath.Join(t.TempDir(), "opticks.wbs")
	runtest.Do(t, run.Request{Inputs: []string{corpustest.Opticks(t)}, Outputs: []string{summary}, Tokens: "paper"})
	page, _ := openReport(t, pipeline.Settings{Compare: true, Tokens: "paper"}, summary, corpustest.Opticks(t))
	page.ExpectText("#facts tr", "Words97,82697,826")
	page.ExpectText("#notes", "opticks.wbs: Left out barcodes")
	page.ExpectText("#left-out", "Correlation: left out for opticks.wbs, since a summary holds no positions")
	page.ExpectText("#verdicts", "95% interval")
	if n := len(page.Texts(".barcode")); n != 2 {
		t.Errorf("%d barcodes, want the text's pair", n)
	}
}

func TestReportKeepsMarkupAsTextAndPostsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("file names cannot hold markup")
	}
	const name, word, formula = `<img src=x onerror=alert(1)>&amp;.mbox`, `</script><img/src="x">,`, `=1+1`
	var mbox strings.Builder
	for i := range 200 {
		fmt.Fprintf(&mbox, "From private@example.org Mon Jan  1 00:00:00 2001\nFrom: private@example.org\nMessage-ID: <%d@private>\n"+
			"Date: 1 Jan %d 00:00:00 +0000\nSubject: <script>alert('private')</script>\n\n%s %s excluded %s\n\n",
			i, 2001+i/20, word, formula, strings.Repeat("filler ", i*i%311))
	}
	dir := t.TempDir()
	archive, list := runtest.WriteFile(t, filepath.Join(dir, name), mbox.String()), runtest.WriteFile(t, filepath.Join(dir, "list"), "excluded")
	plain := runtest.WriteFile(t, filepath.Join(dir, "plain"), mbox.String())
	page, source := openReport(t, pipeline.Settings{Compare: true, Tokens: "whitespace", Repeats: "keep", Code: "keep", ExcludeWords: list, Where: []string{"From=private@example.org"}}, archive, plain)
	page.Press(search, "script"+kb.Enter)
	page.Await("document.querySelector('#verdicts b').textContent.includes('script')")
	for _, selector := range []string{"h1", "#facts", "#verdicts", "#histogram svg text", "#settings"} {
		page.ExpectText(selector, name)
	}
	page.ExpectText("#scatter text", word)
	page.ExpectText(".ruler", "2001-01", "2010-01")
	if images, scripts := page.Texts("img"), page.Texts("script"); len(images) > 0 || len(scripts) != 2 {
		t.Errorf("%d images and %d scripts", len(images), len(scripts))
	}
	page.Press(search, strings.Repeat(kb.Backspace, len("script")))
	if got := page.Download("#words .download"); len(got) != 4 || got[2][0] != word || got[3][0] != "'"+formula {
		t.Errorf("the CSV is %q", got)
	}
	for _, secret := range []string{"private@", "@private", "'private'", "excluded", "filler filler filler filler"} {
		if strings.Contains(source, secret) {
			t.Errorf("the page holds %q", secret)
		}
	}
}

func TestReportDrawsAWordsRateOverTime(t *testing.T) {
	var posts strings.Builder
	for year := range 6 {
		fmt.Fprintf(&posts, `{"id":"%d","time":"%d-06-01T00:00:00Z","text":"%s"}`+"\n", year, 2001+year, strings.Repeat("tide ", year)+strings.Repeat("xx ", 10-year))
	}
	page, _ := openReport(t, pipeline.Settings{MinCount: 5}, runtest.WriteFile(t, filepath.Join(t.TempDir(), "posts.jsonl"), posts.String()))
	page.Press(search, "tide"+kb.Enter)
	page.Await("location.hash === '#word=tide' && document.querySelector('#verdicts b').textContent === 'tide'")
	page.ExpectText("#rates", "per million words")
	if got := browsertest.Value[[]float64](page, "ratePoints(chosenSeries()[0]).map(point => point[1])"); !slices.Equal(got, []float64{0, 1e5, 2e5, 3e5, 4e5, 5e5}) {
		t.Errorf("the rates are %v", got)
	}
}
