package burst

import (
	"slices"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
)

// maxWords bounds the words that have a habit, but for those that are new since the last sweep.
const maxWords = 1 << 18

// A vocabulary numbers words in order of first use, so that nothing depends on a dictionary's ids.
type vocabulary struct {
	habits []habit
	keys   []collate.Key
	slots  []uint32 // by key, 1 + its number
	most   int

	dictionary *token.Dictionary
	spellings  token.Words // of the ids below len(byID)
	byID       []entry     // a cache
}

type entry struct {
	number uint32 // plus one, or zero if not looked up yet
	post   uint32 // the latest to use the word
}

func (v *vocabulary) useDictionary(dictionary *token.Dictionary) {
	if dictionary != v.dictionary {
		v.dictionary, v.byID = dictionary, nil
	}
}

// lookUp fills an id's entry.
func (v *vocabulary) lookUp(id uint32) {
	if int(id) >= len(v.byID) {
		v.spellings = v.dictionary.Words()
		v.byID = append(v.byID, make([]entry, v.spellings.Len()-len(v.byID))...)
	}
	key := collate.KeyOf(v.spellings.At(id))
	number, found := v.numberOf(key)
	if !found {
		number = v.add(key, habit{})
	}
	v.byID[id].number = number + 1
}

func (v *vocabulary) add(key collate.Key, h habit) uint32 {
	number := uint32(len(v.keys))
	if len(v.habits) == cap(v.habits) { // append would grow by a quarter, and so copy far more
		v.habits = slices.Grow(v.habits, min(len(v.habits), v.most/4))
	}
	v.keys, v.habits = append(v.keys, key), append(v.habits, h)
	v.indexLast()
	return number
}

// forgetIdlest keeps the words that were mentioned most lately, and those in an episode.
func (v *vocabulary) forgetIdlest(keep int) {
	lasts := make([]int64, len(v.habits))
	for i := range lasts {
		lasts[i] = v.habits[i].last
	}
	slices.Sort(lasts)
	habits, keys := v.habits, v.keys
	v.habits, v.keys, v.byID = habits[:0], make([]collate.Key, 0, len(keys)), nil // snapshots share the keys
	clear(v.slots)
	for i, h := range habits {
		if h.last > lasts[len(lasts)-1-keep] || h.score == inEpisode {
			v.add(keys[i], h)
		}
	}
}
