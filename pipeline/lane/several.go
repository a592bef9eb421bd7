package lane

import "wordburst/source"

// Sibling returns a lane that has counted nothing, but knows a repeat of what l has.
func (l *Lane) Sibling() *Lane {
	sibling := New(l.settings)
	for _, key := range l.seen.older.keys {
		sibling.seen.older.add(key)
	}
	for _, key := range l.seen.newer.keys {
		sibling.seen.newer.add(key)
	}
	return sibling
}

// Add adds the counts of another lane.
func (c *Counts) Add(other Counts) {
	c.Read += other.Read
	c.Accepted += other.Accepted
	c.Used += other.Used
	c.Threads += other.Threads
	c.Threaded = c.Threaded || other.Threaded
	c.UndatedPosts += other.UndatedPosts
	c.UndecodablePosts += other.UndecodablePosts
	c.UndecodableWords += other.UndecodableWords
	c.ClosedEarly += other.ClosedEarly
	c.ForgottenWords += other.ForgottenWords
	c.ForgottenUses += other.ForgottenUses
	if c.Dropped == nil {
		c.Dropped = map[source.Reason]int64{}
	}
	for reason, n := range other.Dropped {
		c.Dropped[reason] += n
	}
}

// Add takes in the figures of another lane. Each lane has bounds of its own, so
// their use is that of the fullest.
func (s *Status) Add(other Status) {
	s.Counts.Add(other.Counts)
	s.OpenThreads += other.OpenThreads
	s.OpenPosts += other.OpenPosts
	s.OpenWords = max(s.OpenWords, other.OpenWords)
	s.Remembered = max(s.Remembered, other.Remembered)
	s.Vocabulary = max(s.Vocabulary, other.Vocabulary)
}
