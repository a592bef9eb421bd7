package table

import "strconv"

// Round returns x as a file would hold it.
func Round(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', Digits, 64), 64) // every float parses
	return rounded
}
