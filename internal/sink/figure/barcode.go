package figure

import (
	"context"

	"wordburst/internal/pipeline/barcode"
	"wordburst/internal/sink/chart"
)

// BarcodeCells is the number of stretches that a pictured barcode has.
const BarcodeCells = 400

func barcodes(ctx context.Context, s Subject) ([]chart.Chart, error) {
	pairs, err := barcode.Of(ctx, s.Study, BarcodeCells)
	if err != nil {
		return nil, err
	}
	ruler := barcode.RulerOf(s.Study)
	c := chart.Chart{X: chart.Axis{Label: ruler.Name, Names: ruler.Labels}, Wide: true}
	var names []string
	for i, pair := range pairs {
		row, width := float64(2*(len(pairs)-i)-1), float64(len(ruler.Labels)-1)
		c.Add(nameOf(s.Rows[i]), chart.Band, colourOf(i), bars(pair.Real, row, width)...)
		c.Add("", chart.Band, chart.Grey, bars(pair.Shuffled, row-1, width)...)
		names = append(names, s.Rows[i].Text, "shuffled")
	}
	c.Y = rowAxis(names)
	return []chart.Chart{c}, nil
}

// bars outlines a code around the middle of its row.
func bars(code barcode.Code, row, width float64) (outline []chart.Point) {
	cell := width / float64(len(code))
	for i, level := range code {
		half := 0.42 * float64(level) / barcode.Full
		for _, edge := range []int{i, i + 1} {
			outline = append(outline, chart.Point{X: cell * float64(edge), Y: row, Lo: row - half, Hi: row + half})
		}
	}
	return outline
}
