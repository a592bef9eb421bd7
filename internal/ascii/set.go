package ascii

// A Set is a set of bytes. Unlike the cutsets of package bytes, it is built once.
type Set [256]bool

// SetOf returns the set of a string's bytes.
func SetOf(members string) *Set {
	var set Set
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// Span returns how many bytes at the start of text are in the set.
func (s *Set) Span(text []byte) int {
	for i, b := range text {
		if !s[b] {
			return i
		}
	}
	return len(text)
}

// All reports whether every byte of text is in the set.
func (s *Set) All(text []byte) bool { return s.Span(text) == len(text) }

// TrimEnd returns text without the set's bytes at its end.
func (s *Set) TrimEnd(text []byte) []byte {
	for len(text) > 0 && s[text[len(text)-1]] {
		text = text[:len(text)-1]
	}
	return text
}

// Trim returns text without the set's bytes at either end.
func (s *Set) Trim(text []byte) []byte { return s.TrimEnd(text[s.Span(text):]) }
