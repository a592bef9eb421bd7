package rows

import (
	"bytes"
	"html"
	"regexp"
	"strings"

	"wordburst/source"
)

// Comments and submissions are numbered apart, so Reddit refers to them with these prefixes.
const (
	commentPrefix    = "t1_"
	submissionPrefix = "t3_"
)

func (p *parser) adjustRedditHeader(kind dialect, post *source.Post) {
	thread := post.Thread
	post.Thread = p.prefixed(submissionPrefix, thread)
	if kind == redditComment {
		post.ID = p.prefixed(commentPrefix, post.ID)
	} else {
		post.ID = p.fullName(post.ID, thread)
	}
	for i, parent := range post.Parents {
		post.Parents[i] = p.fullName(parent, thread)
	}
	if isDeleted(post.Author) {
		post.Author = nil
	}
	post.Subject = unescapeReddit(post.Subject)
}

// fullName tells the submission from the comments by its id being the thread's.
func (p *parser) fullName(id, thread []byte) []byte {
	if bytes.Equal(id, thread) {
		return p.prefixed(submissionPrefix, id)
	}
	return p.prefixed(commentPrefix, id)
}

func (p *parser) prefixed(prefix string, id []byte) []byte {
	if len(id) == 0 || bytes.HasPrefix(id, []byte(commentPrefix)) || bytes.HasPrefix(id, []byte(submissionPrefix)) {
		return id
	}
	return p.keep(append(append(p.store, prefix...), id...))
}

func (p *parser) cleanRedditText(kind dialect, post *source.Post, code *[]byte) {
	switch {
	case isDeleted(post.Text), isDeleted(post.Subject):
		post.Text, post.Dropped = nil, source.Deleted
		return
	case isBot(post):
		post.Text, post.Dropped = nil, source.Bot
		return
	}
	post.Text = renderEntities(p.cleaner.MarkdownProse(unescapeReddit(post.Text), code))
	if kind == redditSubmission {
		post.Text = p.keep(append(append(append(p.store, post.Subject...), '\n'), post.Text...))
	}
}

// isDeleted knows the notes that stand in for a text, such as "[deleted by user]" and "[ Removed by Reddit ]".
func isDeleted(text []byte) bool {
	note := view(bytes.TrimSpace(text))
	if !strings.HasPrefix(note, "[") || !strings.HasSuffix(note, "]") {
		return false
	}
	verb, rest, _ := strings.Cut(strings.TrimSpace(note[1:len(note)-1]), " ")
	return isOneOf(verb, []string{"deleted", "removed"}) && (rest == "" || strings.HasPrefix(rest, "by ") || strings.HasPrefix(rest, "in response"))
}

// isBot knows Reddit's own accounts, and the small or slanted last line in which others own up.
func isBot(post *source.Post) bool {
	if author := view(post.Author); author == "AutoModerator" || strings.HasSuffix(author, "-ModTeam") {
		return true
	}
	text := bytes.TrimSpace(post.Text)
	start := bytes.LastIndexByte(text, '\n') + 1
	if start == 0 || text[start] != '*' && text[start] != '^' {
		return false
	}
	return botsWords.Match(text[start:])
}

var botsWords = regexp.MustCompile(`(?i)^[*^(]+(beep\W+boop\W+)?I(\W+am|['’]m)\W+a\W+bot\b`)

// unescapeReddit undoes, in place, the three escapes that Reddit adds to what was typed.
func unescapeReddit(text []byte) []byte {
	typed := text[:0]
	for {
		before, after, found := bytes.Cut(text, []byte("&"))
		typed = append(typed, before...)
		if !found {
			return typed
		}
		var char byte
		char, text = cutEntity(after)
		typed = append(typed, char)
	}
}

// cutEntity takes the text after an ampersand.
func cutEntity(text []byte) (char byte, rest []byte) {
	for i, name := range [...]string{"amp;", "lt;", "gt;"} {
		if rest, found := bytes.CutPrefix(text, []byte(name)); found {
			return "&<>"[i], rest
		}
	}
	return '&', text
}

var entity = regexp.MustCompile(`&#?\w+;`)

// renderEntities reads those that the author typed, such as &nbsp;. It follows
// the cleaning, because a typed &gt; begins no quote.
func renderEntities(text []byte) []byte {
	if bytes.IndexByte(text, '&') < 0 || !entity.Match(text) {
		return text
	}
	return entity.ReplaceAllFunc(text, func(name []byte) []byte { return []byte(html.UnescapeString(string(name))) })
}
