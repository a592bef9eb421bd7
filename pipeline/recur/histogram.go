package recur

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// Edges are the distinct values of ⌊2^(j/8)⌋ up to 2⁶³. Bin i holds the gaps above
// Edges[i-1], up to and including Edges[i]. Callers must not change them.
var Edges = func() (edges []uint64) {
	var octave [8]uint64 // ⌊2^(63+k/8)⌋, by integer roots so that every edge is exact
	for k := range octave {
		root := new(big.Int).Lsh(big.NewInt(1), uint(8*63+k))
		octave[k] = root.Sqrt(root.Sqrt(root.Sqrt(root))).Uint64()
	}
	for j := 0; j <= 8*63; j++ {
		edges = append(edges, octave[j%8]>>(63-j/8))
	}
	return slices.Compact(edges)
}()

// A cell is a sixteenth of an octave, too narrow to hold more than one edge.
type cell struct {
	edge uint64 // the first at or above the cell's start
	bin  uint64
}

var cells = func() (cells [64 * 16]cell) {
	for i := range 63*16 + 1 {
		start := math.Ceil(math.Ldexp(1+float64(i%16)/16, i/16))
		bin, _ := slices.BinarySearch(Edges, uint64(start))
		cells[(i+1023*16)%len(cells)] = cell{Edges[bin], uint64(bin)}
	}
	return cells
}()

// BinOf returns the index of the bin that holds a gap from 1 to 2⁶³-1.
func BinOf(gap uint64) int {
	// A float's exponent and first four bits name the cell.
	c := &cells[math.Float64bits(float64(int64(gap)))>>48%uint64(len(cells))]
	return int(c.bin + (c.edge-gap)>>63)
}

// A Histogram lists the bins that hold gaps, in order.
type Histogram []Bin

// A Bin counts the gaps that fall at or just below Edges[Index].
type Bin struct {
	Index int
	Count uint64
}

// Total returns the number of gaps.
func (h Histogram) Total() (n uint64) {
	for _, bin := range h {
		n += bin.Count
	}
	return n
}

// sum adds up bins given in any order. It reuses their storage.
func sum(bins []Bin) Histogram {
	slices.SortFunc(bins, func(a, b Bin) int { return cmp.Compare(a.Index, b.Index) })
	h := bins[:0]
	for _, bin := range bins {
		if len(h) > 0 && h[len(h)-1].Index == bin.Index {
			h[len(h)-1].Count += bin.Count
		} else if bin.Count > 0 {
			h = append(h, bin)
		}
	}
	if len(h) == 0 {
		return nil
	}
	return h
}
