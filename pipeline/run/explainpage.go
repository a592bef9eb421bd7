package run

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"wordburst/internal/pipeline/explain"
	"wordburst/pipeline/track"
	"wordburst/sink/tabular"
	"wordburst/source"
)

// findings say when one post or author has most of a stretch's uses.
func findings(s *explain.Stretch) (lines []string) {
	has := func(h explain.Holders) bool {
		return len(s.Positions) > 1 && h.Count > 0 && 2*h.Top[0].Uses > len(s.Positions)
	}
	say := func(h explain.Holders, noun, name string) {
		lines = append(lines, fmt.Sprintf("One %s has %d of the %s: %s", noun, h.Top[0].Uses, plural(len(s.Positions), "use"), explain.OneLine(name)))
	}
	if has(s.Posts) {
		say(s.Posts, "post", explain.Place(s.Posts.Top[0].Line))
	}
	if has(s.Authors) {
		say(s.Authors, "author", s.Authors.Top[0].Author)
	}
	return lines
}

func drawStretches(page *tabular.Page, stretches []explain.Stretch, length uint64) {
	whole, bursts := &stretches[0], stretches[1:]
	page.Sayf("In all: %s", describeStretch(whole, length))
	drawCompany(page, whole)
	if len(bursts) == 0 {
		drawLines(page, whole.Lines)
		page.Sayf("")
		page.Sayf("Within that, no stretch has more uses than chance would give.")
	}
	for i := range bursts {
		s := &bursts[i]
		page.Sayf("")
		page.Sayf("%d. %s", i+1, describeStretch(s, length))
		page.Sayf("   %.1f%% of the uses, at %s times the usual rate", 100*s.Share, humanize.CommafWithDigits(s.Ratio, 0))
		drawCompany(page, s)
		drawLines(page, s.Lines)
	}
}

func describeStretch(s *explain.Stretch, length uint64) string {
	uses := plural(len(s.Positions), "use")
	if s.Posts.Count > 0 {
		uses += " in " + plural(s.Posts.Count, "post") + " and " + plural(s.Threads.Count, "thread")
	}
	if s.Authors.Count > 0 {
		uses += ", by " + plural(s.Authors.Count, "author")
	}
	if s.First != source.NoTime {
		return fmt.Sprintf("%s to %s, %s", explain.Time(s.First, time.DateOnly), explain.Time(s.Last, time.DateOnly), uses)
	}
	percent := func(position uint64) float64 { return 100 * float64(position) / float64(length) }
	return fmt.Sprintf("from %.1f%% to %.1f%% of the text, %s", percent(s.Positions[0]), percent(s.Positions[len(s.Positions)-1]), uses)
}

func drawCompany(page *tabular.Page, s *explain.Stretch) {
	for _, finding := range findings(s) {
		page.Sayf("   %s", finding)
	}
	label := "threads:"
	for _, subject := range s.TopSubjects() {
		page.Sayf("   %-8s %s", label, subject)
		label = ""
	}
	if s.Authors.Count > 0 {
		page.Sayf("   authors: %s", strings.Join(s.TopAuthors(), ", "))
	}
	if len(s.Companions) > 0 {
		page.Sayf("   with:    %s", strings.Join(s.Companions, ", "))
	}
}

func drawLines(page *tabular.Page, lines []track.Line) {
	for _, line := range lines {
		page.Sayf("   │ %s", explain.OneLine(line.Left+line.Use+line.Right))
		page.Sayf("   │     %s", explain.Place(line))
	}
}
