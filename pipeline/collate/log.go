package collate

import (
	"iter"
	"math"
	"time"

	"wordburst/internal/spill"
	"wordburst/pipeline/recur"
	"wordburst/source"
)

// MaxPosts is the most posts that an archive can have.
const MaxPosts = math.MaxInt32 - 1

// A PostLog holds posts that are too many for memory. It threads them by the rules of [Thread],
// sorting them on disk wherever that looks one up. Its budget's error says whether a result is whole.
type PostLog struct {
	budget  *Budget
	codec   *Codec
	log     *spill.Log
	batches []section // by place
	record  []byte

	posts, strays        int
	latest               int64
	unordered            bool // by time
	onlyMail, unthreaded bool
	placeholders         map[Key]bool // those that some post has as its id
}

type section struct{ from, to int64 }

// NewPostLog returns an empty log.
func NewPostLog(budget *Budget) *PostLog {
	return &PostLog{
		budget: budget, codec: &Codec{files: &fileNames{numbers: map[string]int{}}}, log: budget.NewLog(),
		latest: source.NoTime, onlyMail: true, placeholders: map[Key]bool{},
	}
}

// Add copies a batch of posts, which has a place among the others. They may come in any order.
func (l *PostLog) Add(place int, posts []Post) {
	const day = int64(24 * time.Hour / time.Millisecond)
	from := l.log.Len()
	l.unordered = l.unordered || place < len(l.batches) && len(posts) > 0
	for i := range posts {
		p := &posts[i]
		l.record = l.codec.Append(l.record[:0], p)
		l.log.Add(TimeKey(p.Time), l.record)
		if p.Time < l.latest && p.Time+day < l.latest {
			l.strays++
		}
		l.unordered, l.latest = l.unordered || p.Time < l.latest, max(l.latest, p.Time)
		l.onlyMail, l.unthreaded = l.onlyMail && p.Mail, l.unthreaded || p.Unthreaded
		if key := p.Key(); key.IsPlaceholder() {
			l.placeholders[key] = true
		}
	}
	l.batches = append(l.batches, make([]section, max(0, place+1-len(l.batches)))...)
	l.batches[place], l.posts = section{from, l.log.Len()}, l.posts+len(posts)
}

// TimeKey is a key by which records sort as their times do.
func TimeKey(time int64) uint64 { return uint64(time) ^ 1<<63 }

// Scattered reports whether many posts came more than a day after a later one.
func (l *PostLog) Scattered() bool { return l.strays > l.posts/16 }

// Codec returns one that knows the files of the log's posts.
func (l *PostLog) Codec() *Codec { return l.codec.Clone() }

// Close releases the log's file.
func (l *PostLog) Close() { l.log.Close() }

func (l *PostLog) records(yield func(uint64, []byte) bool) {
	for _, batch := range l.batches {
		for key, data := range l.log.Section(batch.from, batch.to).All() {
			if !yield(key, data) {
				return
			}
		}
	}
}

// All yields the posts as they were read. Each is overwritten by the next.
func (l *PostLog) All() iter.Seq[*Post] { return l.codec.All(l.records) }

// All yields the posts of some records. Each is overwritten by the next.
func (c *Codec) All(records iter.Seq2[uint64, []byte]) iter.Seq[*Post] {
	return func(yield func(*Post) bool) {
		var p Post
		for _, data := range records {
			c.Decode(data, &p)
			if !yield(&p) {
				return
			}
		}
	}
}

func (l *PostLog) newSorter(tie spill.Tie) *spill.Sorter {
	return l.budget.NewSorter(l.budget.Memory/8, tie)
}

// Thread is [Thread] for a log, which it uses up. It gives visit the posts that are kept, in order of arrival.
func (l *PostLog) Thread(settings recur.Settings, dropped map[source.Reason]int64, visit func(*Post)) (shortWords int64) {
	posts := l.distinct()
	defer posts.close()
	count(dropped, source.Duplicate, l.posts-posts.count)

	g := newGraph(l.budget, l.budget.Memory/4, posts.count)
	defer g.forest.Close()
	defer g.lineage.Close()
	subjects := l.link(g, posts)
	moved := l.sortMoved(g, posts)
	defer moved.Close()
	if subjects {
		l.joinBySubject(g, l.arrival(g, posts, moved))
	}

	numbering := newNumbering(l.budget, l.budget.Memory/16, posts.count, g.forest, settings)
	defer numbering.byRoot.Close()
	for n, p := range l.arrival(g, posts, moved) {
		if numbering.keep(n, p) {
			visit(p)
		}
	}
	count(dropped, source.ShortThread, numbering.short)
	return numbering.shortWords
}
