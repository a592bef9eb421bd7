// Package lane counts an endless stream of posts in bounded memory. It holds each
// thread until it has gone idle, then appends it to the text.
//
// A lane's state is a function of its settings and its posts in order. It does not
// depend on word ids, nor on when it was snapshotted, stored or renumbered.
package lane

import (
	"container/list"
	"slices"

	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// A Lane is not safe for concurrent use, but its snapshots are.
type Lane struct {
	settings Settings
	counts   Counts
	clock    clock
	// Each has a memory of its own, so that none shortens another's.
	seen          memory // posts
	threadIDs     memory
	threadedFiles memory

	history history
	run     run

	closed ring
	bursts *judge // nil if none are looked for

	open      list.List // of *thread, the idlest first
	names     map[name]owner
	openPosts int64
	openChats map[collate.Key]int // by file
	weight    int                 // of the open threads

	dictionary *token.Dictionary
	needed     int // the dictionary's size when it last held no dead word
}

// New returns an empty lane. The settings must be [Settings.Valid].
func New(settings Settings) *Lane {
	empty := memory{limit: settings.Remember}
	l := &Lane{
		settings: settings, clock: clock{now: source.NoTime},
		seen: empty, threadIDs: empty, threadedFiles: empty,
		openChats: map[collate.Key]int{}, names: map[name]owner{}, dictionary: token.NewDictionary(),
	}
	l.counts.Dropped = map[source.Reason]int64{}
	l.closed = ring{
		window: settings.Window.Milliseconds(), start: source.NoTime, begins: source.NoTime,
		current: text{settings: settings.Text, dictionary: l.dictionary},
	}
	l.TuneBursts(settings.Bursts)
	return l
}

// Settings returns the lane's settings.
func (l *Lane) Settings() Settings { return l.settings }

// Drop counts a record that gave no post.
func (l *Lane) Drop(reason source.Reason) { l.counts.drop(reason) }

// Add takes the next post, and copies what it keeps of it.
func (l *Lane) Add(p pipeline.Arrival) {
	l.run.rank(&p.Post)
	if key := p.Fingerprint(); key != 0 && !l.seen.add(key) {
		l.Drop(source.Duplicate)
		return
	}
	if p.Time == source.NoTime && p.Plain {
		p.Time = p.Received
	}
	l.counts.PostsRead++
	l.counts.Accepted++
	chat := l.chatOf(&p)
	p.Unthreaded = chat != 0
	ids := slices.Clone(p.IDs)
	if !l.settings.Text.KeepRepeats {
		ids = l.history.dropRepeats(ids, l.dictionary)
		p.Repeated = uint32(len(p.IDs) - len(ids))
	}
	if l.bursts != nil {
		l.bursts.add(&p.Post, p.Part, ids, l.dictionary)
	}
	l.tick(p.Time)
	l.hold(&p.Post, ids, chat)
	for l.weight > l.settings.OpenWords {
		l.counts.ClosedEarly++
		l.close(l.idlest())
	}
}

// tick shows the clock a post's time, and closes the threads that have gone idle.
func (l *Lane) tick(time int64) {
	idle := l.settings.Idle.Milliseconds()
	before := l.clock.now
	l.clock.observe(time, idle)
	if l.clock.now == before {
		return
	}
	l.restamp(before)
	l.closed.slide(l.clock.now)
	for l.open.Len() > 0 && l.clock.now-l.idlest().active > idle {
		l.close(l.idlest())
	}
}

// restamp brings to the clock's new time the threads of the posts that it had not
// caught up with, and those that it has been set back past.
func (l *Lane) restamp(before int64) {
	for e := l.open.Back(); e != nil; e = e.Prev() {
		t := e.Value.(*thread)
		if before != source.NoTime && t.active <= l.clock.now && l.counts.Accepted-t.latest > l.clock.lag() {
			return
		}
		t.active = l.clock.now
	}
}

func (l *Lane) idlest() *thread { return l.open.Front().Value.(*thread) }

// close appends a thread to the text, unless it is too short.
func (l *Lane) close(t *thread) {
	l.release(t)
	kept := l.counts.settle(*t, l.settings.Text)
	if posts := kept.since(l.closed.start); len(posts) > 0 {
		l.closed.turnTo(t.active)
		l.closed.current.add(posts)
		l.boundVocabulary(posts)
	}
}
