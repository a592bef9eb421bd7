package tabular

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"wordburst/internal/pipeline/barcode"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/study"
)

const barcodeCells = 68 // with its label, within 80 columns

// ShowWords adds each of a study's words in prose, with its barcode.
func (p *Page) ShowWords(ctx context.Context, s *study.Study) error {
	pairs, err := barcode.Of(ctx, s, barcodeCells)
	if err != nil && !errors.Is(err, study.ErrNoPositions) {
		return err
	}
	for i, row := range s.Rows {
		p.Sayf("%s: count %s, once in %s words", row.Text, humanize.Comma(int64(row.Count)), humanize.Comma(int64(math.Round(row.MeanGap))))
		p.sayFit(row)
		if err != nil {
			p.Sayf("Left out the barcode: %v.", err)
		} else {
			p.showBarcodes(pairs[i], barcode.RulerOf(s))
		}
		p.Sayf("")
	}
	return nil
}

func (p *Page) sayFit(row fit.Row) {
	if row.Quality() == fit.None {
		p.Sayf("It has too few long gaps to fit, so it has no β.")
		return
	}
	lo, hi := row.Interval()
	p.Sayf("β = %.2f (95%% interval %.2f to %.2f); near 1 is chance, smaller is burstier", row.Beta, lo, hi)
	switch row.Quality() {
	case fit.Confined:
		p.Sayf("It is confined to part of the text, which β cannot see, so it is burstier than β says.")
	case fit.Poor:
		p.Sayf("Poor fit (R² %.3f): take β as rough. Maximum likelihood gives %.2f.", row.R2, row.BetaML)
	default:
		p.Sayf("The model fits well (R² %.3f).", row.R2)
	}
}

func (p *Page) showBarcodes(pair barcode.Pair, ruler barcode.Ruler) {
	p.Sayf("")
	p.Sayf("as used  │%s│", blocks(pair.Real))
	p.Sayf("shuffled │%s│", blocks(pair.Shuffled))
	p.Sayf("          %s", spaceOut(ruler.Labels, len(pair.Real)))
}

func blocks(code barcode.Code) string {
	signs, text := []rune(" ▁▂▃▄▅▆▇█"), make([]rune, len(code))
	for i, level := range code {
		text[i] = signs[level]
	}
	return string(text)
}

// spaceOut sets labels at even steps, with the first and last inside the width.
func spaceOut(labels []string, width int) (line string) {
	for i, label := range labels {
		start := (width - len(label)) * i / (len(labels) - 1)
		line += strings.Repeat(" ", max(min(i, 1), start-len(line))) + label
	}
	return line
}
