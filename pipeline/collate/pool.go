package collate

import (
	"fmt"
	"iter"
	"slices"

	"wordburst/internal/spill"
	"wordburst/pipeline/recur"
	"wordburst/source"
)

// A Budget is the memory that a [Pool], a [PostLog] and [ThreadNames] may take, as in
// &Budget{Memory: 1 << 30}. It owns their temporary files: check its Err, and then Close it.
type Budget = spill.Budget

// A Pool gathers an archive's posts: in memory while they fit, and then in a log.
type Pool struct {
	// Log is nil while the posts are in memory.
	Log *PostLog

	budget       *Budget
	batches      [][]Post // by place
	posts, bytes int64
}

// postBytes is about what a post takes in memory while it is threaded, beside its id and parents.
const postBytes = 256

// NewPool returns an empty pool.
func NewPool(budget *Budget) *Pool { return &Pool{budget: budget} }

// Put takes over a batch, which has a place among the others. They may come in any order.
// The posts have half of the memory, less what their text holds of it.
func (p *Pool) Put(place int, posts []Post, textBytes int64) error {
	const program = 64 << 20
	p.posts += int64(len(posts))
	if p.posts > MaxPosts {
		return fmt.Errorf("an archive can have %d posts at most: store a summary of each part with -o PART.wbs, and analyse those together", MaxPosts)
	}
	p.batches = append(p.batches, make([][]Post, max(0, place+1-len(p.batches)))...)
	if p.Log != nil {
		p.Log.Add(place, posts)
		return p.budget.Err()
	}
	p.batches[place] = posts
	for i := range posts {
		p.bytes += int64(postBytes + len(posts[i].ID) + 12*len(posts[i].Parents))
	}
	if memory := p.budget.Memory; p.posts > 0 && p.bytes+textBytes > max(memory/4, (memory-program)/2) {
		p.Log = NewPostLog(p.budget)
		for place, batch := range p.batches {
			p.Log.Add(place, batch)
		}
		clear(p.batches)
	}
	return p.budget.Err()
}

// Posts returns those that are in memory, as they were read.
func (p *Pool) Posts() []*Post {
	posts := make([]*Post, 0, p.posts)
	for _, batch := range p.batches {
		for i := range batch {
			posts = append(posts, &batch[i])
		}
	}
	return posts
}

// FindClash is [FindClash] for all of the posts.
func (p *Pool) FindClash() *Clash {
	if p.Log != nil {
		return p.Log.FindClash()
	}
	return FindClash(p.Posts())
}

// Arrivals threads the posts, and shows visit those that are kept, in order of arrival. What it returns
// yields them again. A post that is on disk is overwritten by the next.
func (p *Pool) Arrivals(settings recur.Settings, dropped map[source.Reason]int64, visit func(*Post)) iter.Seq[*Post] {
	if p.Log == nil {
		threads, _ := Thread(p.Posts(), settings, dropped)
		posts := threads.Order(Arrival, 0)
		for _, post := range posts {
			visit(post)
		}
		return slices.Values(posts)
	}
	kept, codec := p.budget.NewLog(), p.Log.Codec()
	var record []byte
	p.Log.Thread(settings, dropped, func(post *Post) {
		record = codec.Append(record[:0], post)
		kept.Add(0, record)
		visit(post)
	})
	return codec.All(kept.Records().All())
}
