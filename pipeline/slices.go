package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/track"
	"wordburst/source"
)

// A Slicing is a way to cut a corpus into texts of their own.
type Slicing string

// The slicings. Times are in UTC, and a cross-post belongs to its first group.
// Any other names a field of the posts, such as "author", which [source.Options.Label] must then name too.
const (
	ByYear  Slicing = "year"
	ByMonth Slicing = "month"
	ByFile  Slicing = "file"
	ByGroup Slicing = "group"
	// ByHalves deals out an archive's threads, or 64 equal stretches of running text, by turns.
	ByHalves Slicing = "halves"
)

// field returns the field that by names, if it names one.
func (by Slicing) field() string {
	if slices.Contains([]Slicing{ByYear, ByMonth, ByFile, ByGroup, ByHalves}, by) {
		return ""
	}
	return string(by)
}

// labelOf returns the value of a field, which takes the group's place in a post's origin.
func labelOf(post *source.Post, field string) []byte {
	switch field {
	case "author":
		return post.Author
	case "subject":
		return post.Subject
	}
	return post.Label
}

// A Slice is a view of part of a corpus. It needs no closing, and its Account is the whole's.
type Slice struct {
	*Corpus
	Name  string
	Words uint64
}

// CanSlice returns the reason why the corpus cannot be cut that way, if it cannot.
func (c *Corpus) CanSlice(by Slicing) error {
	if !c.HasPosts() && by != ByFile && by != ByHalves {
		return fmt.Errorf("running text has no %s: it can be cut by file or halves", by)
	}
	hasLabel := func() bool {
		for post := range c.Posts() {
			if post.Origin.Group != "" {
				return true
			}
		}
		return false
	}
	if by.field() != "" && c.Account.Threads > 0 && (c.options.Posts.Label != by.field() || !hasLabel()) {
		return fmt.Errorf("no post has a field %q: use year, month, file, group, halves, author, or a header, column or JSON path", by)
	}
	return nil
}

// Slices cuts a corpus that has a [Corpus.Text]. Files come as the text has them,
// other slices by name. A thread that spans slices is cut too.
func (c *Corpus) Slices(by Slicing) ([]Slice, error) {
	cutter := cutter{whole: c, index: map[string]int{}}
	switch err := c.CanSlice(by); {
	case err != nil:
		return nil, err
	case c.onDisk != nil:
		cutter.slices = c.cutOnDisk(by.nameOf)
	case c.HasPosts():
		cutter.cutPosts(by)
	case !c.text.isKept:
		return nil, errors.New("running text can be cut only once it was replayed with Options.Replayable")
	case by == ByHalves:
		cutter.halveText()
	default:
		for _, kept := range c.text.kept {
			cutter.addText(kept.file, kept)
		}
	}
	if by != ByFile {
		slices.SortFunc(cutter.slices, func(a, b Slice) int { return strings.Compare(a.Name, b.Name) })
	}
	return cutter.slices, c.Err()
}

type cutter struct {
	whole  *Corpus
	slices []Slice
	index  map[string]int
}

// grow adds words to the named slice, which it makes if it is new.
func (c *cutter) grow(name string, words int) *Corpus {
	if _, known := c.index[name]; !known {
		view := *c.whole
		view.threads = nil
		if !view.HasPosts() {
			view.text = &runningText{isKept: true}
		}
		c.index[name], c.slices = len(c.slices), append(c.slices, Slice{Corpus: &view, Name: name})
	}
	slice := &c.slices[c.index[name]]
	slice.Words += uint64(words)
	return slice.Corpus
}

func (c *cutter) cutPosts(by Slicing) {
	for _, post := range slices.Concat(c.whole.threads...) {
		view := c.grow(by.nameOf(post), int(post.Words))
		if n := len(view.threads); n > 0 && view.threads[n-1][0].Thread == post.Thread {
			view.threads[n-1] = append(view.threads[n-1], post)
		} else {
			view.threads = append(view.threads, []*collate.Post{post})
		}
	}
}

func (c *cutter) addText(name string, kept keptPassage) {
	text := c.grow(name, kept.words).text
	text.kept = append(text.kept, kept)
}

func (c *cutter) halveText() {
	const stretches = 64
	length, stretch, passed := c.whole.Text().Length(), 0, uint64(0)
	for _, rest := range c.whole.text.kept {
		for rest.words > 0 {
			for passed == track.StretchEnd(length, stretch, stretches) {
				stretch++
			}
			n := int(min(uint64(rest.words), track.StretchEnd(length, stretch, stretches)-passed))
			c.addText(halves[stretch%2], keptPassage{rest.file, rest.start, n})
			rest.start, rest.words, passed = rest.start+int64(n), rest.words-n, passed+uint64(n)
		}
	}
}

var halves = [2]string{"half 1", "half 2"}

func (by Slicing) nameOf(post *collate.Post) string {
	switch {
	case by == ByFile:
		return post.Origin.File
	case by == ByGroup, by.field() != "":
		return cmp.Or(post.Origin.Group, "(no "+string(by)+")")
	case by == ByHalves:
		return halves[post.Thread%2]
	case post.Time == source.NoTime:
		return "undated"
	case by == ByYear:
		return time.UnixMilli(post.Time).UTC().Format("2006")
	}
	return time.UnixMilli(post.Time).UTC().Format("2006-01")
}
