package rows

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"wordburst/source"
)

// A column is the values of one path in the first rows of a file.
type column struct {
	path   string
	values []string
	// bytes counts those of all that is not a number, and prose those of what looks like a sentence.
	bytes, prose, sentences int
}

func (c *column) add(v value) {
	text := string(v.appendTo(nil))
	c.values = append(c.values, text)
	if v.isText() && strings.ContainsFunc(text, unicode.IsLetter) {
		c.bytes += len(text)
	}
	if isProse(text) {
		c.prose, c.sentences = c.prose+len(text), c.sentences+1
	}
}

// isProse asks for four words, or as much of a script that has no spaces.
func isProse(text string) bool {
	const dateLength = 40
	if strings.IndexByte(text, 0) >= 0 || !strings.ContainsFunc(text, unicode.IsLetter) || strings.HasPrefix(text, "{") || strings.HasPrefix(text, "['") || strings.HasPrefix(text, `["`) {
		return false
	}
	isDate := len(text) < dateLength && anyTime.parse(text) != source.NoTime
	return !isDate && (strings.Count(text, " ") >= 3 || len(text)-utf8.RuneCountInString(text) >= 16)
}

func columnAt(rows []*row, path string) *column {
	c := &column{path: path}
	for _, r := range rows {
		if v := r.at(path); v != "" && !v.isObject() {
			for item := range v.items {
				c.add(item)
			}
		}
	}
	return c
}

// columnsOf names what is nested by its path, and leaves out lists.
func columnsOf(rows []*row) (columns []*column) {
	const maxDepth, maxColumns = 3, 10_000
	byPath := map[string]*column{}
	var add func(path string, v value, depth int)
	add = func(path string, v value, depth int) {
		if v.isObject() && depth < maxDepth {
			for key, member := range v.members {
				add(path+"."+key, member, depth+1)
			}
		} else if v.isScalar() && (byPath[path] != nil || len(columns) < maxColumns) {
			if byPath[path] == nil {
				byPath[path] = &column{path: strings.Clone(path)}
				columns = append(columns, byPath[path])
			}
			byPath[path].add(v)
		}
	}
	for _, r := range rows {
		for i, key := range r.keys {
			add(key, r.values[i], 0)
		}
	}
	return columns
}

var (
	textNames = []string{"text", "texts", "body", "content", "contents", "message", "comment", "post", "review", "sentence", "utterance", "tweet", "article", "transcript"}

	usualNames = map[string][]string{
		"id":      {"id", "postid", "messageid", "commentid", "tweetid"},
		"thread":  {"thread", "threadid", "topicid", "conversationid"},
		"parent":  {"parent", "parentid", "inreplyto", "inreplytoid"},
		"parents": {"parents"},
		"time":    {"timestamp", "datetime", "createdat", "createdutc", "created", "creationdate", "publishedat", "published", "pubdate", "postedat", "date", "time", "year"},
		"author":  {"author", "username", "user", "speaker", "sender", "from", "screenname", "authorname", "userlogin", "authorid", "userid"},
		"subject": {"subject"},
		"group":   {"group", "forum", "channel", "subreddit"},
	}
)

func isNameRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// plainName is the same for Created_At and createdAt.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if !isNameRune(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func isTextName(name string) bool {
	name = plainName(name)
	return slices.Contains(textNames, name) || name != "context" && (strings.HasSuffix(name, "text") || strings.HasSuffix(name, "body"))
}

func (c *column) lastName() string { return c.path[strings.LastIndexByte(c.path, '.')+1:] }

func (c *column) isNamedText() bool { return isTextName(c.lastName()) }

// weight says how much the column looks like the text. A fitting name counts for much, but not all.
func (c *column) weight() int {
	switch {
	case c.isNamedText():
		return 16 * c.bytes
	case 3*c.sentences < len(c.values):
		return 0
	}
	return c.prose
}

// outweighs reports whether one weight leaves no doubt beside another.
func outweighs(a, b int) bool { return a > 4*b }

func evidentText(columns []*column) *column {
	ranked := slices.SortedStableFunc(slices.Values(columns), func(a, b *column) int { return cmp.Compare(b.weight(), a.weight()) })
	ranked = append(ranked, &column{}, &column{})
	if !outweighs(ranked[0].weight(), ranked[1].weight()) {
		return nil
	}
	return ranked[0]
}

// firstNamed returns the column that has the first of some names.
func firstNamed(columns []*column, field string, names []string) *column {
	for _, name := range append([]string{field}, names...) {
		for _, c := range columns {
			isNamed := plainName(c.path) == name || field == "time" && plainName(c.lastName()) == name && strings.Count(c.path, ".") == 1
			if isNamed && (field != "time" || c.holdsDates()) {
				return c
			}
		}
	}
	return nil
}

// holdsDates rules out a time of day alone.
func (c *column) holdsDates() bool {
	return slices.ContainsFunc(c.values, func(text string) bool {
		return slices.ContainsFunc([]clock{dayFirst, monthFirst, serialDays}, func(c clock) bool { return c.parse(text) != source.NoTime })
	})
}

// isHTML asks for tags in a quarter of the texts, since prose may speak of one.
func (c *column) isHTML() bool {
	marked := 0
	for _, text := range c.values {
		if slices.ContainsFunc([]string{"</p>", "<p>", "<br>", "<br/>", "<br />", "</a>", "</div>"}, func(tag string) bool { return strings.Contains(text, tag) }) {
			marked++
		}
	}
	return marked >= 3 && 4*marked >= len(c.values)
}
