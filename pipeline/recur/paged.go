package recur

import "wordburst/internal/hugepage"

const pageLength = 1 << 15

// paged is an array that grows without copying, so never needs twice its memory.
type paged[T any] struct {
	pages  []*[pageLength]T
	length uint32
}

func (p *paged[T]) at(i uint32) *T { return &p.pages[i/pageLength][i%pageLength] }

func (p *paged[T]) grow(length uint32) {
	for p.length = max(p.length, length); len(p.pages)*pageLength < int(length); {
		p.pages = append(p.pages, (*[pageLength]T)(hugepage.Make[T](pageLength)))
	}
}

// get returns zero past the end.
func (p *paged[T]) get(i uint32) (value T) {
	if i < p.length {
		return *p.at(i)
	}
	return value
}

func (p *paged[T]) add() *T {
	p.grow(p.length + 1)
	return p.at(p.length - 1)
}
