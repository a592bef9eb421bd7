package token

import (
	"slices"

	"wordburst/internal/prefetch"
)

// Words is a dictionary as it stood at one moment.
type Words struct {
	entries []byte
	offsets []int
}

// Len returns the number of words.
func (w Words) Len() int { return len(w.offsets) }

// At returns the word with the given number. The caller must not change it.
func (w Words) At(id uint32) []byte { return wordAt(w.entries, w.offsets[id]) }

// Append appends the words with some numbers, each followed by a separator.
func (w Words) Append(text []byte, ids []uint32, separator byte) []byte {
	const short = 16 // copying so many at once needs no branch on the length
	var starts [groupSize]*byte
	for group := range slices.Chunk(ids, groupSize) {
		for i, id := range group {
			starts[i] = &w.entries[w.offsets[id]]
		}
		prefetch.Each(starts[:len(group)])
		for _, id := range group {
			offset := w.offsets[id]
			word, end := wordAt(w.entries, offset), len(text)
			if rest := w.entries[offset+entryHeader:]; len(word) < short && len(rest) >= short && cap(text)-end >= short {
				*(*[short]byte)(text[end : end+short]) = [short]byte(rest)
				text = text[:end+len(word)+1]
				text[len(text)-1] = separator
			} else {
				text = append(append(text, word...), separator)
			}
		}
	}
	return text
}
