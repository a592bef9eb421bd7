package track

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"wordburst/internal/parallel"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// ReplayMarked is like Replay, with [token.Stop] on each word that no phrase may go on
// from: one before punctuation, and the last of a post or file.
func (t *Text) ReplayMarked(ctx context.Context, visit func(ids []uint32)) error {
	endsFile, next := t.fileEnds(), 0
	return t.Marked(ctx, func(ids []uint32) {
		next++
		if len(ids) == 0 {
			return
		} else if t.HasPosts() || endsFile[next-1] {
			ids[len(ids)-1] |= token.Stop
		}
		visit(ids)
	})
}

// fileEnds reports for each passage of running text whether no more words of its file follow it at once.
func (t *Text) fileEnds() (ends []bool) {
	if t.HasPosts() {
		return nil
	}
	var last Passage // that had words
	var index int
	for i, p := range t.Passages {
		ends = append(ends, true)
		if p.End > last.End {
			ends[index] = last.End == 0 || p.File != last.File
			last, index = p, i
		}
	}
	return ends
}

// Phrases finds the uses of the phrases among some names, and returns the records of those that are
// used. A use is at its first word. [Each] then takes them as words, until other phrases are found.
func (t *Text) Phrases(ctx context.Context, names []string) ([]recur.Word, error) {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, isWord := t.Dictionary.Lookup(name)
		return isWord || !t.Rules.IsPhrase(name)
	})
	if len(names) == 0 {
		return nil, nil
	}
	f := newPhraseFinder(t, names)
	if len(f.byTail) > 0 {
		if err := t.ReplayMarked(ctx, f.scan); err != nil {
			return nil, err
		} else if f.uses > f.room {
			return nil, fmt.Errorf("the positions of the phrases need --memory %s; or choose fewer", humanize.IBytes(4*f.uses*positionBytes))
		}
	}
	t.phrases = map[string][]uint64{}
	for i, name := range names {
		t.phrases[name] = f.positions[i]
	}
	barriers, words := t.barriers(), make([]recur.Word, len(names))
	parallel.Each(len(words), func(_ *struct{}, i int) {
		words[i] = recur.WordOf(names[i], Track{f.positions[i], t.Length(), barriers}.Runs())
	})
	return slices.DeleteFunc(words, func(w recur.Word) bool { return w.Count == 0 }), nil
}

// A phraseFinder looks at each word for the phrases that end there.
type phraseFinder struct {
	patterns  [][]uint32       // marked ids
	byTail    map[uint64][]int // by the last two
	sieve     [1 << sieveBits / 64]uint64
	positions [][]uint64

	longest    int
	window     []uint32 // the end of the words before, then those being scanned
	passed     uint64   // words before the window
	uses, room uint64
}

const sieveBits = 18

func tailOf(previous, last uint32) uint64 { return uint64(previous)<<32 | uint64(last&^token.Stop) }

func sieveBit(tail uint64) uint64 { return tail * 0x9E3779B97F4A7C15 >> (64 - sieveBits) }

func newPhraseFinder(t *Text, names []string) *phraseFinder {
	f := &phraseFinder{byTail: map[uint64][]int{}, positions: make([][]uint64, len(names)), room: uint64(t.Memory) / 4 / positionBytes}
	for i, name := range names {
		pattern := t.patternOf(name)
		f.patterns, f.longest = append(f.patterns, pattern), max(f.longest, len(pattern))
		if n := len(pattern); n >= 2 {
			tail := tailOf(pattern[n-2], pattern[n-1])
			f.byTail[tail] = append(f.byTail[tail], i)
			f.sieve[sieveBit(tail)/64] |= 1 << (sieveBit(tail) % 64)
		}
	}
	return f
}

// patternOf returns the marked ids of a word or phrase, or nil if the text lacks one of its words.
func (t *Text) patternOf(name string) (pattern []uint32) {
	for _, term := range t.Rules.Phrase(name) {
		id, found := t.Dictionary.Lookup(term.Word)
		if !found {
			return nil
		} else if term.Stop {
			id |= token.Stop
		}
		pattern = append(pattern, id)
	}
	return pattern
}

func (f *phraseFinder) scan(ids []uint32) {
	kept := min(len(f.window), f.longest)
	f.passed += uint64(len(f.window) - kept)
	window := append(append(f.window[:0], f.window[len(f.window)-kept:]...), ids...)
	f.window = window
	for end := max(kept, 1); end < len(window); end++ {
		tail := tailOf(window[end-1], window[end])
		if bit := sieveBit(tail); f.sieve[bit/64]>>(bit%64)&1 != 0 {
			f.match(tail, end)
		}
	}
}

func (f *phraseFinder) match(tail uint64, end int) {
	for _, i := range f.byTail[tail] {
		head := f.patterns[i][:len(f.patterns[i])-1]
		if start := end - len(head); start >= 0 && slices.Equal(f.window[start:end], head) {
			f.uses++
			if f.uses <= f.room {
				f.positions[i] = append(f.positions[i], f.passed+uint64(start)+1)
			}
		}
	}
}
