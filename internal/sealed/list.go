package sealed

// WriteList writes a count, then the items.
func WriteList[T any](w *Writer, items []T, write func(T)) {
	w.Uint(uint64(len(items)))
	for _, item := range items {
		write(item)
	}
}

// UpTo reads what [Writer.Uint] wrote, if it is no more than limit.
func (r *Reader) UpTo(limit int) int {
	n := r.Uint()
	r.Require(n <= uint64(limit), "a number is out of range")
	if !r.OK() {
		return 0
	}
	return int(n)
}

// List calls read for each item that [WriteList] wrote, if they are no more than limit.
func (r *Reader) List(limit int, read func()) {
	for n := r.UpTo(limit); n > 0 && r.OK(); n-- {
		read()
	}
}
