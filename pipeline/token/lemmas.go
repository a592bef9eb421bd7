package token

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"
)

// Lemmas give the lemma of each form that has one. Both are words as they are counted.
type Lemmas map[string]string

// Of returns the lemma of a word, or else the word.
func (l Lemmas) Of(word string) string {
	if lemma, listed := l[word]; listed {
		return lemma
	}
	return word
}

// Checksum tells tables apart, and is empty for none.
func (l Lemmas) Checksum() string {
	if len(l) == 0 {
		return ""
	}
	hash := xxhash.New()
	for _, form := range slices.Sorted(maps.Keys(l)) {
		fmt.Fprintln(hash, form, l[form])
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}

// A Lemmatiser replaces the ids of forms by those of their lemmas. It is safe for concurrent use.
type Lemmatiser struct {
	lemmas Lemmas
	mu     sync.Mutex
	byID   []uint32 // of the first ids
	known  int      // the ids that have been looked at
	later  sync.Map // the lemma's id of each form past byID
}

// NewLemmatiser returns a lemmatiser for one dictionary's ids.
func NewLemmatiser(lemmas Lemmas) *Lemmatiser { return &Lemmatiser{lemmas: lemmas} }

// Apply rewrites ids, and keeps their marks. It adds the lemmas that it needs to the dictionary.
func (l *Lemmatiser) Apply(dictionary *Dictionary, ids []uint32) {
	if len(l.lemmas) == 0 {
		return
	}
	byID := l.update(dictionary)
	for i, id := range ids {
		if int(id&^Stop) < len(byID) {
			ids[i] = byID[id&^Stop] | id&Stop
		} else if lemma, listed := l.later.Load(id &^ Stop); listed {
			ids[i] = lemma.(uint32) | id&Stop
		}
	}
}

func (l *Lemmatiser) update(dictionary *Dictionary) []uint32 {
	l.mu.Lock()
	defer l.mu.Unlock()
	for words := dictionary.Words(); l.known < words.Len(); l.known++ {
		id := uint32(l.known)
		if lemma, listed := l.lemmas[string(words.At(id))]; listed {
			id = dictionary.ID([]byte(lemma))
		}
		if l.known < len(words.offsets) {
			l.byID = append(l.byID, id)
		} else if id != uint32(l.known) {
			l.later.Store(uint32(l.known), id)
		}
	}
	return l.byID
}
