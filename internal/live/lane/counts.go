package lane

import (
	"unicode/utf8"

	"wordburst/source"
)

// A JSON post may name its own reason to be dropped. Past these bounds it is malformed.
const (
	maxReasons     = 64
	maxReasonBytes = 64
)

// Counts account for every post since the lane began, whatever its window:
// Read is Used, plus all Dropped, plus the posts of the open threads.
type Counts struct {
	Read     int64                   `json:"posts_read"`
	Accepted int64                   `json:"posts_accepted"` // into a thread, which may yet prove too short
	Used     int64                   `json:"posts_used"`
	Dropped  map[source.Reason]int64 `json:"dropped"`
	Threads  int                     `json:"threads"`
	// Threaded is whether any post has come from a source with threads.
	Threaded bool `json:"threaded"`

	Flaws

	// These are the price of the bounds.
	ClosedEarly    int64  `json:"threads_closed_early"`
	ForgottenWords int64  `json:"forgotten_words"`
	ForgottenUses  uint64 `json:"forgotten_uses"`
}

// Flaws are those of the posts used.
type Flaws struct {
	UndatedPosts     int64 `json:"undated_posts"`
	UndecodablePosts int64 `json:"undecodable_posts"`
	UndecodableWords int64 `json:"undecodable_words"`
}

// Count takes in a post's time, and the number of its words that did not decode.
func (f *Flaws) Count(time int64, undecodable uint32) {
	if time == source.NoTime {
		f.UndatedPosts++
	}
	if undecodable > 0 {
		f.UndecodablePosts++
		f.UndecodableWords += int64(undecodable)
	}
}

func (c *Counts) drop(reason source.Reason) {
	isNew := c.Dropped[reason] == 0 && reason != source.Duplicate
	if isNew && (len(c.Dropped) >= maxReasons || len(reason) > maxReasonBytes || !utf8.ValidString(string(reason))) {
		reason = source.Malformed
	}
	c.Read++
	c.Dropped[reason]++
}

// settle counts a thread that closes, and reports whether it is kept.
func (c *Counts) settle(t *thread, minPosts int) bool {
	if c.Threaded && len(t.posts)+t.absent < minPosts {
		c.Dropped[source.ShortThread] += int64(len(t.posts))
		return false
	}
	c.Threads++
	c.Used += int64(len(t.posts))
	for i := range t.posts {
		c.Count(t.posts[i].time, t.posts[i].undecodable)
	}
	return true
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
