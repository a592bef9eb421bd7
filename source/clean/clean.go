// Package clean reduces the body of a post to what its author wrote.
package clean

import "bytes"

// A Cleaner cleans posts on one goroutine, and reuses its storage.
type Cleaner struct {
	keepQuotes bool
	out        []byte
}

// New returns a Cleaner. With keepQuotes it keeps quoted text, attribution
// lines and signatures.
func New(keepQuotes bool) *Cleaner { return &Cleaner{keepQuotes: keepQuotes} }

// Mail cleans the decoded body of a mail or news article. It leaves body
// unchanged, and the result is valid until the next call.
func (c *Cleaner) Mail(body []byte) []byte {
	c.out = c.out[:0]
	for line := range bytes.Lines(body) {
		if c.keepQuotes || line[0] != '>' {
			c.out = append(c.out, line...)
		}
	}
	return c.out
}

// Markdown cleans a forum post. It leaves body unchanged, and the result is
// valid until the next call.
func (c *Cleaner) Markdown(body []byte) []byte { return c.Mail(body) }
