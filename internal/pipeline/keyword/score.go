package keyword

import (
	"math"
	"strings"
	"sync"
	"unicode/utf8"

	"gonum.org/v1/gonum/mathext"

	"wordburst/internal/pipeline/lexicon"
	"wordburst/pipeline/recur"
)

// shortGap is the gap below which grammar decides more than topic does. It is the paper's cutoff.
const shortGap = 50

// background is about the clumping that any word of a real text has, so it marks no topic.
const background = 0.05

// clumping returns how far a word's mean log gap falls short of that in a bag of words, less the
// background. Short gaps are all taken as equal. The text's end is joined to its start, so that a long silence there counts.
func clumping(w *recur.Word, length uint64) float64 {
	logs, sum := logGaps(), 0.0
	for _, bin := range w.Gaps {
		sum += float64(bin.Count) * logs[bin.Index]
	}
	uncounted := float64(w.Count - w.Gaps.Total()) // 1, unless gaps stay within threads
	sum += uncounted * logGap(float64(length-w.Sum)/uncounted)
	return exponentialIntegral(shortGap*float64(w.Count)/float64(length)) - sum/float64(w.Count) - background
}

func logGap(gap float64) float64 { return math.Log(max(gap, shortGap) / shortGap) }

// logGaps holds the log gap of each bin's middle.
var logGaps = sync.OnceValue(func() []float64 {
	logs := make([]float64, len(recur.Edges))
	for i := 1; i < len(logs); i++ {
		logs[i] = logGap(math.Sqrt(float64(recur.Edges[i-1]+1) * float64(recur.Edges[i])))
	}
	return logs
})

// exponentialIntegral returns E₁(x), which is the upper incomplete Γ(a, x) as a goes to 0.
func exponentialIntegral(x float64) float64 {
	const a = 1e-9
	return mathext.GammaIncRegComp(a, x) / a
}

// ending grows with the share of uses that come before punctuation, as a noun's do and a preposition's do not.
// It is 1 where punctuation is unknown.
func ending(stops, count uint64, s *recur.Summary) float64 {
	if s.NoStops || s.Settings.Rules.Whitespace {
		return 1
	}
	return float64(stops+1) / float64(count+2)
}

// letters grows with a word's length, up to that of most terms.
func letters(word string) float64 { return float64(min(utf8.RuneCountInString(word), 8)) }

// unlisted are the English function words that the lexicon gives no class.
var unlisted = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`be am is are was were been being i me my mine myself you your yours yourself he him his himself
		she her hers herself it its itself we us our ours ourselves they them their theirs themselves`) {
		words[word] = true
	}
	return words
}()

// isFunctionWord reports whether the English lexicon lists a word as one that names nothing.
func isFunctionWord(word string) bool {
	word = strings.ToLower(word)
	switch lexicon.English()[word].POS {
	case "":
		return unlisted[word]
	case lexicon.Name, lexicon.Noun, lexicon.Verb, lexicon.Adjective:
		return false
	}
	return true
}

// scoreWord is positive for a word that is burstier than chance.
func scoreWord(w *recur.Word, s *recur.Summary) float64 {
	if isFunctionWord(w.Text) {
		return 0
	}
	return float64(w.Count) * clumping(w, s.Length) * letters(w.Text) * math.Sqrt(math.Sqrt(ending(w.Stops, w.Count, s)))
}
