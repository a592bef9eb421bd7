package lane

import (
	"slices"
	"unicode/utf8"

	"wordburst/pipeline"
	"wordburst/pipeline/recur"
	"wordburst/source"
)

// A JSON post may name its own reason to be dropped. Past these bounds it is malformed.
const (
	maxReasons     = 64
	maxReasonBytes = 64
)

// Counts account for every post since the lane began, whatever its window. The posts
// of the open threads have been read, but are neither used nor dropped yet.
type Counts struct {
	pipeline.PostAccount
	pipeline.WordAccount
	Accepted int64 `json:"posts_accepted"` // into a thread, which may yet prove too short
	// Threaded is whether any post has come from a source with threads.
	Threaded bool `json:"threaded"`

	// These are the price of the bounds.
	ClosedEarly    int64  `json:"threads_closed_early"`
	ForgottenWords int64  `json:"forgotten_words"`
	ForgottenUses  uint64 `json:"forgotten_uses"`
}

// Account returns the counts that an archive has too.
func (c Counts) Account() *pipeline.Account {
	return &pipeline.Account{PostAccount: &c.PostAccount, WordAccount: c.WordAccount}
}

func (c *Counts) drop(reason source.Reason) {
	isNew := c.Dropped[reason] == 0 && reason != source.Duplicate
	if isNew && (len(c.Dropped) >= maxReasons || len(reason) > maxReasonBytes || !utf8.ValidString(string(reason))) {
		reason = source.Malformed
	}
	c.PostsRead++
	c.Dropped[reason]++
}

// settle counts a thread that closes, and returns what is kept of it. A chat's posts are never too few.
func (c *Counts) settle(t thread, settings recur.Settings) thread {
	if size := len(t.posts) + t.absent; size < settings.MinPosts {
		t.posts = slices.DeleteFunc(slices.Clone(t.posts), func(p post) bool {
			isShort := p.chat == 0 && size < settings.LeastPosts(p.mail)
			if isShort {
				c.Dropped[source.ShortThread]++
				c.ShortThreadWords += int64(len(p.words)) + int64(p.left.Repeated)
			}
			return isShort
		})
	}
	c.Threads += min(len(t.posts), 1)
	for i := range t.posts {
		c.Use(&c.WordAccount, t.posts[i].time, t.posts[i].left)
	}
	return t
}

// Add adds the counts of another lane.
func (c *Counts) Add(other Counts) {
	c.PostAccount.Add(other.PostAccount)
	c.WordAccount.Add(other.WordAccount)
	c.Accepted += other.Accepted
	c.Threaded = c.Threaded || other.Threaded
	c.ClosedEarly += other.ClosedEarly
	c.ForgottenWords += other.ForgottenWords
	c.ForgottenUses += other.ForgottenUses
}
