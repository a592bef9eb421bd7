package token

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"wordburst/internal/parallel"
	"wordburst/internal/prefetch"
)

// Words is a dictionary as it stood at one moment.
type Words struct {
	entries  []byte
	offsets  []int
	overflow *overflow // has the ids after those, unless it is nil
	length   int
}

// Len returns the number of words.
func (w Words) Len() int { return w.length }

// At returns the word with the given number. The caller must not change it.
func (w Words) At(id uint32) []byte {
	if int(id) >= len(w.offsets) {
		return w.overflow.at(id)
	}
	return wordAt(w.entries, w.offsets[id])
}

// Sort puts ids in the order of their words' bytes. It keeps each word's head at
// hand, since reading the word itself would miss the cache.
func (w Words) Sort(ids []uint32) {
	type headed struct {
		head uint64
		id   uint32
	}
	var byInitial [256][]headed
	for _, id := range ids {
		var head [8]byte
		copy(head[:], w.At(id))
		byInitial[head[0]] = append(byInitial[head[0]], headed{binary.BigEndian.Uint64(head[:]), id})
	}
	parallel.Each(len(byInitial), func(_ *struct{}, i int) {
		slices.SortFunc(byInitial[i], func(a, b headed) int {
			if a.head != b.head {
				return cmp.Compare(a.head, b.head)
			}
			return bytes.Compare(w.At(a.id), w.At(b.id))
		})
	})
	for _, words := range byInitial {
		for _, word := range words {
			ids[0], ids = word.id, ids[1:]
		}
	}
}

// Append appends the words with some numbers, each followed by a separator.
func (w Words) Append(text []byte, ids []uint32, separator byte) []byte {
	if w.overflow != nil {
		for _, id := range ids {
			text = append(append(text, w.At(id)...), separator)
		}
		return text
	}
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

// BytesIn returns the length of the words that start with a letter of some scripts, and of all words.
func (w Words) BytesIn(scripts ...*unicode.RangeTable) (in, all int) {
	if o := w.overflow; o != nil {
		o.mu.Lock()
		all = o.allBytes
		for first, bytes := range o.bytes {
			if unicode.In(first, scripts...) {
				in += bytes
			}
		}
		o.mu.Unlock()
	}
	for _, offset := range w.offsets {
		word := wordAt(w.entries, offset)
		all += len(word)
		if first, _ := utf8.DecodeRune(word); first >= utf8.RuneSelf && unicode.In(first, scripts...) {
			in += len(word)
		}
	}
	return in, all
}
