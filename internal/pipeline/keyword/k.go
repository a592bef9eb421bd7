package keyword

import (
	"os"
	"strconv"
)

func K(n string, d float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv("K"+n), 64); err == nil {
		return v
	}
	return d
}
