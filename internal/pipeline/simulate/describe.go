package simulate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"wordburst/pipeline/table"
)

const (
	usualMeanGap = 1000
	usualUses    = 1000
	maxPositions = 10_000_000
)

// Describe makes a word for each β. One mean gap serves all; names and mean gaps may be empty.
func Describe(names []string, betas, meanGaps []float64) (words []Word, err error) {
	if len(meanGaps) == 0 {
		meanGaps = []float64{usualMeanGap}
	}
	if len(meanGaps) != 1 && len(meanGaps) != len(betas) {
		return nil, errors.New("give one mean τ, or one for each β")
	} else if len(names) != 0 && len(names) != len(betas) {
		return nil, errors.New("give one name for each β")
	}
	for i, beta := range betas {
		words = append(words, Word{"word" + letters(i), beta, meanGaps[i%len(meanGaps)]})
		if len(names) > 0 {
			words[i].Text = names[i]
		}
	}
	return words, nil
}

// letters counts a, b … z, aa, since the rules for words drop digits.
func letters(i int) string {
	if i < 0 {
		return ""
	}
	return letters(i/26-1) + string(rune('a'+i%26))
}

// UsualLength returns a length at which every word is used often enough for a close fit.
func (m Model) UsualLength() (length uint64) {
	for _, w := range m.Words {
		length = max(length, uint64(min(w.MeanGap*usualUses, MaxLength)))
	}
	return length
}

// Positions returns a row for each use. It refuses a table that would not fit in memory.
func (m Model) Positions() (table.Table, error) {
	tooMany := fmt.Errorf("a table holds at most %s positions: give a smaller length, or write the text", humanize.Comma(maxPositions))
	if m.Load()*float64(m.Length) > maxPositions {
		return nil, tooMany
	}
	t := table.Table{{Name: "word", Kind: table.Text}, {Name: "position", Kind: table.Int}}
	for position, word := range m.Uses() {
		if t.Len() == 2*maxPositions { // a very bursty word can far exceed its expectation
			return nil, tooMany
		}
		t[0].Texts, t[1].Ints = append(t[0].Texts, m.Words[word].Text), append(t[1].Ints, int64(position))
	}
	return t, nil
}

// Preview returns the first words, each with a barcode of where it is due in its first 30 mean gaps.
func (m Model) Preview(rows int) table.Table {
	words := m.Words[:min(rows, len(m.Words))]
	return table.Table{
		table.Texts("word", words, func(w *Word) string { return w.Text }),
		table.Floats("beta", words, func(w *Word) float64 { return w.Beta }),
		table.Floats("mean_tau", words, func(w *Word) float64 { return w.MeanGap }),
		table.Texts("uses", words, m.barcode),
	}
}

func (m Model) barcode(w *Word) string {
	cells := slices.Repeat([]rune{'·'}, 60)
	alone := Model{[]Word{*w}, min(m.Length, uint64(30*w.MeanGap), MaxLength), m.Seed}
	for position := range alone.Uses() {
		cells[(position-1)*uint64(len(cells))/alone.Length] = '█'
	}
	return string(cells)
}
