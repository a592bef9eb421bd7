package pipeline

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"iter"
	"sync"

	"wordburst/internal/spill"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
)

// A postList holds posts on disk, by thread. Short ones have a copy of their words beside them, so that a replay need not seek for each.
type postList struct {
	*shelf
	records spill.Records
	size
}

type size struct {
	posts, threads int
	words          int64
}

// A shelf is shared by the lists of a corpus and of its slices. It keeps the latest to be sorted by each collation.
type shelf struct {
	budget *spill.Budget
	codec  *collate.Codec // to be cloned
	seed   uint64
	spool  *spool // has the words, unless it is nil

	mu     sync.Mutex
	sorted map[collate.Collation]*order
}

type order struct {
	of      *postList
	records spill.Records
}

type listWriter struct {
	sorter *spill.Sorter
	codec  *collate.Codec
	record []byte
}

func newListWriter(budget *spill.Budget, codec *collate.Codec) *listWriter {
	return &listWriter{sorter: budget.NewSorter(budget.Memory/6, nil), codec: codec}
}

func (w *listWriter) add(key uint64, post *collate.Post, ids []uint32) {
	w.record = w.codec.Append(append(binary.AppendUvarint(w.record[:0], uint64(len(ids))), asBytes(ids)...), post)
	w.sorter.Add(key, w.record)
}

func splitRecord(record []byte) (ids, post []byte) {
	words, n := binary.Uvarint(record)
	return record[n:][:words*idBytes], record[n:][words*idBytes:]
}

// sortBy returns the records in the order of a key of their posts.
func (l *postList) sortBy(ctx context.Context, decode func(*collate.Codec, []byte, *collate.Post), keyOf func(*collate.Post) uint64) spill.Records {
	w := newListWriter(l.budget, l.codec.Clone())
	var post collate.Post
	for _, record := range l.records.All() {
		if ctx.Err() != nil {
			break
		}
		_, rest := splitRecord(record)
		decode(w.codec, rest, &post)
		w.sorter.Add(keyOf(&post), record)
	}
	return w.sorter.Sort()
}

// in returns the records in the order of a collation.
func (l *postList) in(ctx context.Context, collation collate.Collation) (spill.Records, error) {
	if !collation.Reorders() {
		return l.records, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if known := l.sorted[collation]; known == nil || known.of != l {
		keyOf, err := collate.Keys(collation, l.seed, l.posts, l.threads, l.budget.Memory)
		if err != nil {
			return spill.Records{}, err
		}
		records := l.sortBy(ctx, (*collate.Codec).DecodeBrief, keyOf)
		if ctx.Err() != nil {
			return spill.Records{}, ctx.Err()
		}
		l.sorted[collation] = &order{l, records}
	}
	return l.sorted[collation].records, l.budget.Err()
}

// cut returns a list for each name that the posts have, with the names in the order of their first posts.
func (l *postList) cut(nameOf func(*collate.Post) string) (names []string, lists []*postList) {
	numbers, lastThreads := map[string]int{}, []uint32{}
	sorted := l.sortBy(context.Background(), (*collate.Codec).Decode, func(post *collate.Post) uint64 {
		name := nameOf(post)
		i, known := numbers[name]
		if !known {
			i = len(names)
			numbers[name], names, lists, lastThreads = i, append(names, name), append(lists, &postList{shelf: l.shelf}), append(lastThreads, 0)
		}
		if !known || lastThreads[i] != post.Thread {
			lists[i].threads, lastThreads[i] = lists[i].threads+1, post.Thread
		}
		lists[i].posts, lists[i].words = lists[i].posts+1, lists[i].words+int64(post.Words)
		return uint64(i)
	})
	defer sorted.Close()
	log, unread := l.budget.NewLog(), sorted.Cursor()
	for i, list := range lists {
		from := log.Len()
		for ; unread.At(uint64(i)); unread.Next() {
			log.Add(0, unread.Data())
		}
		list.records = log.Section(from, log.Len())
	}
	return names, lists
}

// A decoder makes posts that may be kept. They share small slabs.
type decoder struct {
	codec *collate.Codec
	slab  []collate.Post
}

func (d *decoder) decode(data []byte) (post *collate.Post) {
	if len(d.slab) == 0 {
		d.slab = make([]collate.Post, 16)
	}
	post, d.slab = &d.slab[0], d.slab[1:]
	d.codec.Decode(data, post)
	return post
}

// all yields the posts in the order of a collation. A failure ends them early, and is the budget's error.
// A brief post has no id, parents or group, and is overwritten by the next.
func (l *postList) all(collation collate.Collation, brief bool) iter.Seq[*collate.Post] {
	return func(yield func(*collate.Post) bool) {
		records, err := l.in(context.Background(), collation)
		if err != nil {
			l.budget.Fail(err)
			return
		}
		d := decoder{codec: l.codec.Clone()}
		post := new(collate.Post)
		for _, record := range records.All() {
			if _, rest := splitRecord(record); brief {
				d.codec.DecodeBrief(rest, post)
			} else {
				post = d.decode(rest)
			}
			if !yield(post) {
				return
			}
		}
	}
}

// A listBatch is some successive passages of a list.
type listBatch struct {
	ids   []uint32
	ends  []int
	posts []*collate.Post
}

// replay reads ahead of visit, on another core. Unless withPosts is set, the passages have only their words.
func (l *postList) replay(ctx context.Context, collation collate.Collation, marked, withPosts bool, visit func(Passage) error) error {
	records, err := l.in(ctx, collation)
	if err != nil {
		return err
	}
	unread, d := records.Cursor(), decoder{}
	var words *replay
	if l.spool != nil {
		words, withPosts = l.spool.replayOf(l.words), true
	}
	if withPosts {
		d.codec = l.codec.Clone()
	}
	produce := func(ctx context.Context, b *listBatch) error {
		if !unread.Valid() {
			return cmp.Or(l.budget.Err(), io.EOF)
		}
		b.ids, b.ends, b.posts = b.ids[:0], b.ends[:0], b.posts[:0]
		for ; unread.Valid() && len(b.ids) < batchWords && len(b.ends) < batchPosts; unread.Next() {
			ids, rest := splitRecord(unread.Data())
			if withPosts {
				b.posts = append(b.posts, d.decode(rest))
			}
			if words != nil {
				post := b.posts[len(b.posts)-1]
				if err := words.read(ctx, post.Start, int(post.Words)); err != nil {
					return err
				}
				ids = asBytes(words.IDs)
			}
			b.ids = appendBytes(b.ids, ids)
			b.ends = append(b.ends, len(b.ids))
		}
		if !marked {
			token.Unmark(b.ids)
		}
		return nil
	}
	consume := func(b *listBatch) error {
		start := 0
		for i, end := range b.ends {
			passage := Passage{IDs: b.ids[start:end:end]}
			if withPosts {
				passage.File, passage.Post = b.posts[i].Origin.File, b.posts[i]
			}
			if err := visit(passage); err != nil {
				return err
			}
			start = end
		}
		return nil
	}
	return inOrder(ctx, 1, produce, func() func(*listBatch) error { return func(*listBatch) error { return nil } }, consume)
}
