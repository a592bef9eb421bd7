package burst_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"wordburst/internal/corpustest"
	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/token"
	"wordburst/source"
	"wordburst/source/files"
	"wordburst/source/mail"
)

type post struct {
	collate.Post
	ids []uint32
}

// A forum is posts in order of arrival.
type forum struct {
	posts      []post
	dictionary *token.Dictionary
	rows       []fit.Row
}

func (f *forum) length() (words int) {
	for i := range f.posts {
		words += len(f.posts[i].ids)
	}
	return words
}

func (f *forum) perMillion(alerts int) float64 {
	return 1e6 * float64(alerts) / float64(int64(f.length())-defaults.WarmUp)
}

func (f *forum) show(d *burst.Detector) *burst.Detector {
	for i := range f.posts {
		d.Add(&f.posts[i].Post, "forum", f.posts[i].ids, f.dictionary)
	}
	return d
}

func (f *forum) alerts(settings burst.Settings) []burst.Alert {
	return f.show(burst.New(settings)).Report().Alerts()
}

// add appends a post, a minute after the last. An empty author is unknown.
func (f *forum) add(author string, ids []uint32) {
	n := len(f.posts)
	f.posts = append(f.posts, post{collate.Post{
		ID: fmt.Sprint("p", n), Time: int64(n) * 60_000, Author: collate.KeyOf([]byte(author)), ThreadID: collate.Key(1 + n/10),
	}, ids})
}

func (f *forum) ids(text string) (ids []uint32) {
	for word := range strings.FieldsSeq(text) {
		ids = append(ids, f.dictionary.ID([]byte(word)))
	}
	return ids
}

// A chatter writes a forum of words drawn at random.
type chatter struct {
	forum
	random *rand.Rand
	filler []uint32
}

func newChatter(seed uint64, vocabulary int) *chatter {
	c := &chatter{dictionary: token.NewDictionary(), random: rand.New(rand.NewPCG(seed, 8))}
	for i := range vocabulary {
		c.filler = append(c.filler, c.ids(fmt.Sprint("filler", i))...)
	}
	return c
}

func (c *chatter) words(n int) (ids []uint32) {
	for range n {
		ids = append(ids, c.filler[c.random.IntN(1+c.random.IntN(len(c.filler)))])
	}
	return ids
}

func (c *chatter) anyone() string { return fmt.Sprint("author", c.random.IntN(200)) }

func (c *chatter) chat(posts int) {
	for range posts {
		c.add(c.anyone(), c.words(100))
	}
}

// say adds a post with text amid words of its own, then an ordinary one.
func (c *chatter) say(author, text string) {
	c.add(author, slices.Concat(c.words(10), c.ids(text), c.words(10)))
	c.chat(1)
}

var corpora sync.Map

// realForum reads a corpus once, as "wordburst bursts" does.
func realForum(t testing.TB, name string) *forum {
	t.Helper()
	if f, found := corpora.Load(name); found {
		return f.(*forum)
	}
	set, err := files.Open(t.Context(), []string{corpustest.Dir(t, name)}, files.Options{Formats: []source.Format{mail.Mbox, mail.Rnews}})
	must(t, err)
	defer set.Close()
	src := set.Source(set.Files...)
	defer src.Close()
	corpus, err := pipeline.Open(t.Context(), src, pipeline.Options{MinPosts: 1})
	must(t, err)
	defer corpus.Close()
	summary, err := corpus.Summarise(t.Context(), 100)
	must(t, err)
	f := &forum{dictionary: corpus.Dictionary, rows: fit.Rows(summary, fit.Selection{}, fit.Default)}
	must(t, corpus.Collated(collate.Arrival).Replay(t.Context(), func(p pipeline.Passage) error {
		f.posts = append(f.posts, post{*p.Post, slices.Clone(p.IDs)})
		return nil
	}))
	corpora.Store(name, f)
	return f
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// defaults are those that the manual gives.
var defaults = burst.Settings{FalseAlerts: 1, WarmUp: 200_000}
