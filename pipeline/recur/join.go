package recur

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Join returns the summary of a's text followed by b's. It changes neither.
func Join(a, b *Summary) (*Summary, error) {
	switch {
	case a.Settings != b.Settings:
		return nil, fmt.Errorf("summaries made under different settings do not join: %s", a.Settings.Difference(b.Settings))
	case !a.IsWhole() || !b.IsWhole():
		return nil, errors.New("a summary without its rare words or its sums does not join")
	case a.Length > math.MaxInt64-b.Length:
		return nil, errors.New("the joined text would pass 2⁶³ words")
	}
	words, left := make([]Word, 0, max(len(a.Words), len(b.Words))), a.Words
	for _, w := range b.Words {
		for len(left) > 0 && left[0].Text < w.Text {
			words, left = append(words, left[0]), left[1:]
		}
		w.First += a.Length
		w.Last += a.Length
		if len(left) > 0 && left[0].Text == w.Text {
			w, left = joinWord(&left[0], &w, a.Settings.Collation != IntraThread), left[1:]
		}
		words = append(words, w)
	}
	words = append(words, left...)
	return &Summary{Settings: a.Settings, Length: a.Length + b.Length, Distinct: len(words), Words: words, NoStops: a.NoStops || b.NoStops}, nil
}

func joinWord(a, b *Word, acrossSeam bool) Word {
	var seam Bin
	var gap uint64
	if acrossSeam {
		gap = b.First - a.Last
		seam = Bin{BinOf(gap), 1}
	}
	// Under IntraThread the seam is no gap, and the gaps on its two sides succeed each other.
	products, binProducts := product(a.LastGap, b.FirstGap), a.LastBin*binNumber(b.FirstGap)
	if acrossSeam {
		products, binProducts = product(gap, a.LastGap+b.FirstGap), binNumber(gap)*(a.LastBin+binNumber(b.FirstGap))
	}
	return Word{
		Text:     a.Text,
		Count:    a.Count + b.Count,
		First:    a.First,
		Last:     b.Last,
		Stops:    a.Stops + b.Stops,
		Gaps:     sum(slices.Concat(a.Gaps, b.Gaps, Histogram{seam})),
		Sum:      a.Sum + gap + b.Sum,
		Squares:  a.Squares.plus(product(gap, gap)).plus(b.Squares),
		FirstGap: cmp.Or(a.FirstGap, gap, b.FirstGap),
		LastGap:  cmp.Or(b.LastGap, gap, a.LastGap),
		Products: a.Products.plus(products).plus(b.Products),

		BinProducts: a.BinProducts + binProducts + b.BinProducts,
		LastBin:     cmp.Or(b.LastBin, binNumber(gap), a.LastBin),
	}
}
