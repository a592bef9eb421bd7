package lane

import (
	"slices"

	"wordburst/pipeline/token"
)

// Dictionary returns the dictionary by which [Lane.Add] takes words. Tokenizers
// may add to it from any goroutine.
func (l *Lane) Dictionary() *token.Dictionary { return l.dictionary }

// BoundDictionary replaces the dictionary with one of the words still needed, once
// it has grown by the bound on the vocabulary. Call it between batches of posts.
func (l *Lane) BoundDictionary() {
	old := l.dictionary.Words()
	if old.Len() <= l.needed+l.settings.Vocabulary {
		return
	}
	l.dictionary, l.history.codes = token.NewDictionaryFor(l.closed.vocabulary.size+l.settings.Vocabulary), nil
	l.closed.vocabulary.reset()
	l.closed.current.renumber(l.dictionary, func(id uint32) { l.closed.vocabulary.add(id) })
	for e := l.open.Front(); e != nil; e = e.Next() {
		t := e.Value.(*thread)
		t.posts = slices.Clone(t.posts)
		for i := range t.posts {
			t.posts[i].words = l.Renumber(t.posts[i].words, old)
		}
	}
	l.needed = l.dictionary.Words().Len()
}

// Renumber returns the lane's ids for those of an earlier dictionary.
func (l *Lane) Renumber(ids []uint32, from token.Words) []uint32 {
	renumbered := make([]uint32, len(ids))
	for i, id := range ids {
		renumbered[i] = l.dictionary.ID(from.At(id&^token.Stop)) | id&token.Stop
	}
	return renumbered
}
