package spill

import "unsafe"

const pageItems = 512

// An Array is a long slice, of which only the pages that were lately read stay in memory. It suits work that
// mostly stays near the place it has reached. T must hold no pointer. It is for one goroutine.
type Array[T any] struct {
	budget   *Budget
	file     *file
	pages    []*[pageItems]T // nil unless in memory
	changed  []bool
	resident []int // the pages in memory; a ring, once there are as many as fit
	fit      int
	oldest   int
}

// NewArray returns n zero values that take up to limit bytes of memory. If that holds them all, b may be nil.
func NewArray[T any](b *Budget, limit int64, n int) *Array[T] {
	pages := n/pageItems + 1
	return &Array[T]{
		budget: b, pages: make([]*[pageItems]T, pages), changed: make([]bool, pages),
		fit: int(min(int64(pages), 1+limit/int64(unsafe.Sizeof([pageItems]T{})))),
	}
}

// Get returns the value at i.
func (a *Array[T]) Get(i int32) T {
	page := a.pages[uint32(i)/pageItems]
	if page == nil {
		page = a.load(int(i / pageItems))
	}
	return page[uint32(i)%pageItems]
}

// Set stores the value at i.
func (a *Array[T]) Set(i int32, value T) {
	page := a.pages[uint32(i)/pageItems]
	if page == nil {
		page = a.load(int(i / pageItems))
	}
	page[uint32(i)%pageItems], a.changed[uint32(i)/pageItems] = value, true
}

func (a *Array[T]) load(number int) (page *[pageItems]T) {
	if len(a.resident) < a.fit {
		page, a.resident = new([pageItems]T), append(a.resident, number)
	} else {
		page = a.evict(a.resident[a.oldest])
		a.resident[a.oldest], a.oldest = number, (a.oldest+1)%a.fit
	}
	bytes := bytesOf(page)
	offset := int64(number) * int64(len(bytes))
	if a.file != nil && offset < a.file.size {
		a.check(a.file.readAt(bytes, offset))
	}
	a.pages[number] = page
	return page
}

// evict returns the page's memory, cleared. If the page cannot be written it stays, as those
// who follow links through an array must not find other values than they stored.
func (a *Array[T]) evict(number int) *[pageItems]T {
	page := a.pages[number]
	if a.changed[number] && !a.write(number, bytesOf(page)) {
		return new([pageItems]T)
	}
	a.pages[number], a.changed[number] = nil, false
	clear(page[:])
	return page
}

func (a *Array[T]) write(number int, bytes []byte) (ok bool) {
	if a.file == nil {
		a.file = a.budget.create()
	}
	return a.file != nil && a.check(a.file.writeAt(bytes, int64(number)*int64(len(bytes))))
}

func (a *Array[T]) check(err error) (ok bool) {
	if err != nil {
		a.budget.Fail(err)
	}
	return err == nil
}

// Close frees the array's memory and file.
func (a *Array[T]) Close() {
	a.pages = nil
	if a.file != nil {
		a.budget.release(a.file)
	}
}

func bytesOf[T any](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}
