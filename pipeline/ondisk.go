package pipeline

import (
	"cmp"
	"context"
	"runtime/debug"
	"slices"

	"wordburst/internal/pipeline/repeat"
	"wordburst/internal/progress"
	"wordburst/internal/spill"
	"wordburst/pipeline/collate"
)

// An arrivalLog holds the posts that count, in order of arrival.
type arrivalLog struct {
	*spill.Log
	codec  *collate.Codec
	record []byte
	size
}

func (a *arrivalLog) add(post *collate.Post) {
	a.record = a.codec.Append(a.record[:0], post)
	a.Add(uint64(a.posts), a.record)
	a.posts, a.threads, a.words = a.posts+1, max(a.threads, int(post.Thread)+1), a.words+int64(post.Words)
}

// collateOnDisk is [Corpus.collateInMemory] for posts that are too many for it.
func (c *Corpus) collateOnDisk(ctx context.Context, log *collate.PostLog) (err error) {
	if log.Scattered() {
		log, err = c.respool(ctx, log)
		if err != nil {
			return err
		}
	}
	arrivals := &arrivalLog{Log: c.budget.NewLog(), codec: log.Codec()}
	err = c.countUsesBeside(ctx, func() {
		c.Account.ShortThreadWords = log.Thread(c.Settings(), c.Account.Dropped, arrivals.add)
	})
	if err == nil && c.options.DropOutliers {
		arrivals, err = c.withoutOutliers(ctx, arrivals)
	}
	repeats := c.budget.NewLog()
	defer repeats.Close()
	if err == nil && !c.options.KeepRepeats {
		err = c.logRepeats(ctx, arrivals, repeats)
	}
	if err != nil {
		return err
	}
	c.Account.Threads = arrivals.threads
	c.onDisk, err = c.listByThread(ctx, arrivals, repeats.Records(), func(post *collate.Post) {
		c.Account.Use(&c.Account.WordAccount, post.Time, post.LeftOut)
	})
	arrivals.Close()
	if err == nil {
		_, err = c.onDisk.in(ctx, c.options.Collation) // so that a refusal comes now
	}
	return err
}

// respool puts the posts and their words in order of time. The passes that follow
// would otherwise seek on the disk for each post.
func (c *Corpus) respool(ctx context.Context, log *collate.PostLog) (*collate.PostLog, error) {
	writer, words, stage := newListWriter(c.budget, log.Codec()), c.spool.replay(true, nil), c.pass(ctx, "sorting by time")
	defer stage.End()
	for post := range log.All() {
		if err := words.read(ctx, post.Start, int(post.Words)); err != nil {
			return nil, err
		}
		writer.add(collate.TimeKey(post.Time), post, words.IDs)
		stage.Add(len(words.IDs))
	}
	log.Close()
	c.spool.Close()
	c.spool.Buffer = spill.New(0)
	sorted, ordered, place := writer.sorter.Sort(), collate.NewPostLog(c.budget), 0
	defer sorted.Close()
	batch := make([]collate.Post, 0, 4096)
	for _, record := range sorted.All() {
		if len(batch) == cap(batch) {
			ordered.Add(place, batch)
			batch, place = batch[:0], place+1
		}
		ids, rest := splitRecord(record)
		batch = batch[:len(batch)+1]
		post := &batch[len(batch)-1]
		writer.codec.Decode(rest, post)
		post.Start = c.spool.Len() / idBytes
		if _, err := c.spool.Write(ids); err != nil {
			return nil, err
		}
	}
	ordered.Add(place, batch)
	return ordered, c.Err()
}

func (c *Corpus) withoutOutliers(ctx context.Context, all *arrivalLog) (kept *arrivalLog, err error) {
	defer all.Close()
	view := *c
	view.onDisk, err = c.listByThread(ctx, all, spill.Records{}, func(*collate.Post) {})
	if err != nil {
		return nil, err
	}
	found, err := view.findOutliers(ctx)
	view.onDisk.records.Close()
	kept = &arrivalLog{Log: c.budget.NewLog(), codec: all.codec}
	for post := range all.codec.All(all.Records().All()) {
		if found.keep(post) {
			kept.add(post)
		}
	}
	return kept, err
}

// logRepeats adds each post's spans to found, under its number.
func (c *Corpus) logRepeats(ctx context.Context, arrivals *arrivalLog, found *spill.Log) error {
	debug.FreeOSMemory() // the finder's table has to take the place of threading's
	defer debug.FreeOSMemory()
	unread := arrivals.Records().Cursor()
	next := func(a *anchoring) {
		a.decoded, a.posts = slices.Grow(a.decoded[:0], batchPosts), a.posts[:0]
		for words := 0; unread.Valid() && words < batchWords && len(a.posts) < batchPosts; unread.Next() {
			post := &a.decoded[:batchPosts][len(a.posts)]
			arrivals.codec.DecodeBrief(unread.Data(), post)
			a.posts, words = append(a.posts, post), words+int(post.Words)
		}
	}
	return c.findRepeats(ctx, arrivals.size, next, func(number int, spans []repeat.Span) { found.Add(uint64(number), asBytes(spans)) })
}

// listByThread sorts the posts, less their repeats, and shows visit each as it then is.
func (c *Corpus) listByThread(ctx context.Context, arrivals *arrivalLog, repeats spill.Records, visit func(*collate.Post)) (*postList, error) {
	const longPost = 100 // words, on average, that are worth a read of their own
	shelf := &shelf{budget: c.budget, codec: arrivals.codec, seed: *c.options.Seed, sorted: map[collate.Collation]*order{}}
	if arrivals.words > longPost*int64(arrivals.posts) {
		shelf.spool = &c.spool
	}
	writer, words, found := newListWriter(c.budget, arrivals.codec), c.spool.replay(true, nil), repeats.Cursor()
	stage := progress.Count(ctx, "sorting by thread", progress.Words, arrivals.words)
	defer stage.End()
	whole := size{posts: arrivals.posts, threads: arrivals.threads}
	var post collate.Post
	var spans []repeat.Span
	for number, record := range arrivals.Records().All() {
		arrivals.codec.Decode(record, &post)
		var err error
		if shelf.spool == nil || found.At(number) {
			err = words.read(ctx, post.Start, int(post.Words))
		}
		if err == nil && found.At(number) {
			spans = appendBytes(spans[:0], found.Data())
			words.IDs, err = c.removeSpans(&post, words.IDs, spans)
			found.Next()
		}
		if err != nil {
			return nil, err
		} else if shelf.spool != nil {
			words.IDs = words.IDs[:0]
		}
		visit(&post)
		writer.add(uint64(post.Thread), &post, words.IDs)
		whole.words += int64(post.Words)
		stage.Add(int(post.Words + post.Repeated))
	}
	return &postList{shelf, writer.sorter.Sort(), whole}, cmp.Or(ctx.Err(), c.Err())
}

// cutOnDisk returns a slice for each name that the posts have, in the order of their first posts.
func (c *Corpus) cutOnDisk(nameOf func(*collate.Post) string) (all []Slice) {
	names, lists := c.onDisk.cut(nameOf)
	for i, list := range lists {
		view := *c
		view.onDisk = list
		all = append(all, Slice{Corpus: &view, Name: names[i], Words: uint64(list.words)})
	}
	return all
}
