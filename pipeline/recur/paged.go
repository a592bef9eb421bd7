package recur

import "wordburst/internal/hugepage"

const (
	pageLength = 1 << 12
	slabPages  = 8 // are allocated together, once the array has as many
)

// paged is an array that grows without copying, so never needs twice its memory.
type paged[T any] struct {
	pages  []*[pageLength]T
	length uint32
	free   []uint32 // places that were released
}

func (p *paged[T]) at(i uint32) *T { return &p.pages[i/pageLength][i%pageLength] }

func (p *paged[T]) grow(length uint32) {
	for p.length = max(p.length, length); len(p.pages)*pageLength < int(length); {
		slab := hugepage.Make[[pageLength]T](min(max(len(p.pages), 1), slabPages))
		for i := range slab {
			p.pages = append(p.pages, &slab[i])
		}
	}
}

// get returns zero past the end.
func (p *paged[T]) get(i uint32) (value T) {
	if i < p.length {
		return *p.at(i)
	}
	return value
}

// add returns the place of a zero value.
func (p *paged[T]) add() (place uint32) {
	if n := len(p.free); n > 0 {
		place, p.free = p.free[n-1], p.free[:n-1]
		return place
	}
	p.grow(p.length + 1)
	return p.length - 1
}

func (p *paged[T]) release(place uint32) {
	*p.at(place), p.free = *new(T), append(p.free, place)
}
