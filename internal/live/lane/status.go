package lane

import "maps"

// A Status is a lane's figures at one moment.
type Status struct {
	Counts
	OpenThreads int   `json:"open_threads"`
	OpenPosts   int64 `json:"open_posts"`
	OpenWords   int   `json:"open_words"` // as [Settings.OpenWords] counts them
	Remembered  int   `json:"remembered"`
	Vocabulary  int   `json:"vocabulary"`
	Clock       int64 `json:"-"` // Unix milliseconds, or [source.NoTime]
}

// Status takes constant time.
func (l *Lane) Status() Status {
	counts := l.counts
	counts.Dropped = maps.Clone(counts.Dropped)
	return Status{counts, l.open.Len(), l.openPosts, l.weight, l.seen.len(), l.closed.vocabulary.size, l.clock.now}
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
