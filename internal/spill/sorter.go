package spill

import (
	"math/bits"
	"slices"
)

// A Tie orders the data of two records that have one key.
type Tie func(a, b []byte) int

// A Sorter puts any number of records in order: by key, then by its tie, then as they were added.
// It sorts as many as its memory holds, writes them as a run, and merges the runs as they are read.
type Sorter struct {
	log   *Log
	runs  []run
	tie   Tie
	limit int

	pages          [][]byte // of data; those up to page are in use
	page, bytes    int
	items, scratch []item
}

type item struct {
	key    uint64
	place  uint32 // the page above the offset in it
	length uint32
}

const (
	itemBytes  = 2 * 16 // with its scratch
	offsetBits = 22
	// runBytes is enough for a run. Longer ones are sorted further from the processor's cache.
	runBytes = 128 << 20
)

// NewSorter returns a sorter that takes about limit bytes of memory. tie may be nil.
func (b *Budget) NewSorter(limit int64, tie Tie) *Sorter {
	return &Sorter{log: b.NewLog(), tie: tie, limit: int(min(limit, runBytes)), pages: [][]byte{nil}}
}

// Add copies a record.
func (s *Sorter) Add(key uint64, data []byte) {
	if s.bytes >= s.limit {
		s.writeRun()
	}
	if len(s.pages[s.page])+len(data) >= cap(s.pages[s.page]) {
		s.turnPage(len(data) + 1) // so that a page made for a large record takes no other
	}
	page := s.pages[s.page]
	s.items = append(s.items, item{key, uint32(s.page<<offsetBits | len(page)), uint32(len(data))})
	s.pages[s.page] = append(page, data...)
	s.bytes += len(data) + itemBytes
}

func (s *Sorter) turnPage(room int) {
	s.page++
	if s.page == len(s.pages) {
		s.pages = append(s.pages, nil)
	}
	if cap(s.pages[s.page]) < room {
		s.pages[s.page] = make([]byte, 0, max(room, s.limit/64))
	}
}

func (s *Sorter) dataOf(it item) []byte {
	return s.pages[it.place>>offsetBits][it.place%(1<<offsetBits):][:it.length]
}

func (s *Sorter) writeRun() {
	s.scratch = slices.Grow(s.scratch[:0], len(s.items))
	s.sort(s.items, s.scratch[:len(s.items)])
	from := s.log.Len()
	for _, it := range s.items {
		s.log.Add(it.key, s.dataOf(it))
	}
	s.runs = append(s.runs, run{from, s.log.Len()})
	for i, page := range s.pages {
		s.pages[i] = page[:0]
		if cap(page) > s.limit/64 { // it was made for one large record
			s.pages[i] = nil
		}
	}
	s.page, s.bytes, s.items = 0, 0, s.items[:0]
}

// Sort ends the adding, frees the sorter's memory, and returns its records.
func (s *Sorter) Sort() Records {
	const leastRead = 4 << 10
	s.writeRun()
	s.pages, s.items, s.scratch = nil, nil, nil
	return Records{s.log, s.runs, s.tie, min(max(s.limit/8/len(s.runs), leastRead), writeBytes)}
}

// sort is a stable radix sort, from the highest bits in which the keys differ.
func (s *Sorter) sort(items, scratch []item) {
	const digitBits, few = 8, 24
	var differing uint64
	for _, it := range items {
		differing |= it.key ^ items[0].key
	}
	switch {
	case differing == 0 && s.tie != nil:
		slices.SortStableFunc(items, func(a, b item) int { return s.tie(s.dataOf(a), s.dataOf(b)) })
		return
	case differing == 0:
		return
	case len(items) <= few:
		s.insertionSort(items)
		return
	}
	shift := max(0, bits.Len64(differing)-digitBits)
	var next [1 << digitBits]int
	for _, it := range items {
		next[uint8(it.key>>shift)]++
	}
	start := 0
	for digit, n := range next {
		next[digit], start = start, start+n
	}
	for _, it := range items {
		digit := uint8(it.key >> shift)
		scratch[next[digit]] = it
		next[digit]++
	}
	copy(items, scratch)
	start = 0
	for _, end := range next {
		if end-start > 1 {
			s.sort(items[start:end], scratch[start:end])
		}
		start = end
	}
}

func (s *Sorter) insertionSort(items []item) {
	for i, it := range items {
		for ; i > 0 && (it.key < items[i-1].key || it.key == items[i-1].key && s.tie != nil && s.tie(s.dataOf(it), s.dataOf(items[i-1])) < 0); i-- {
			items[i] = items[i-1]
		}
		items[i] = it
	}
}
