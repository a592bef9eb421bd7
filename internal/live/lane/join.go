package lane

import "wordburst/pipeline/collate"

// A name is a way in which a later post may find an open thread.
type name struct {
	kind nameKind
	key  collate.Key
}

type nameKind uint64

const (
	byID nameKind = iota
	byThreadID
	bySubject
)

// An owner is the thread that a name leads to.
type owner struct {
	thread *thread
	role   role  // of an id
	time   int64 // of a subject's latest post
}

type role uint64

const (
	present role = iota
	absent
	unthreaded // present, and names no thread, so a thread may go by its id
)

// hold puts a post in its thread.
func (l *Lane) hold(p *collate.Post, words []uint32, chat collate.Key) {
	p.DropPlaceholder(func(id collate.Key) bool { return l.names[name{byID, id}].thread != nil })
	t := l.find(p)
	if t == nil {
		t = l.newThread()
	}
	l.open.MoveToBack(t.place)
	t.active = l.clock.now
	l.appendPost(t, post{l.counts.Accepted, p.Time, words, p.LeftOut, p.Mail, uint32(len(p.Parents)), chat})
	l.claimID(t, p)
	l.claimAncestors(t, p)
	if p.OffersSubject() {
		l.claim(name{bySubject, p.Subject}, owner{thread: t, time: p.Time})
	}
}

// find merges all the open threads that a post belongs to, by the rules of [collate.Thread].
func (l *Lane) find(p *collate.Post) (t *thread) {
	for _, parent := range p.Parents {
		t = l.merge(t, l.names[name{byID, parent}].thread)
	}
	if o := l.names[name{byID, p.Key()}]; o.role == absent {
		t = l.merge(t, o.thread)
	}
	if p.ThreadID == 0 {
		t = l.merge(t, l.names[name{byThreadID, p.Key()}].thread)
	} else {
		t = l.merge(t, l.names[name{byThreadID, p.ThreadID}].thread)
		if l.names[name{byID, p.ThreadID}].role == unthreaded {
			t = l.merge(t, l.names[name{byID, p.ThreadID}].thread)
		}
	}
	if o := l.names[name{bySubject, p.Subject}]; o.thread != nil && p.OffersSubject() && p.JoinsBySubject(o.time) {
		t = l.merge(t, o.thread)
	}
	return t
}

func (l *Lane) claimID(t *thread, p *collate.Post) {
	id := name{byID, p.Key()}
	if id.key == 0 {
		return
	} else if l.names[id].role == absent {
		t.absent--
	}
	if p.ThreadID == 0 {
		l.claim(id, owner{thread: t, role: unthreaded})
	} else {
		l.claim(id, owner{thread: t})
	}
}

func (l *Lane) claimAncestors(t *thread, p *collate.Post) {
	for _, parent := range p.Parents {
		if id := (name{byID, parent}); parent != 0 && l.names[id].thread == nil {
			l.claim(id, owner{thread: t, role: absent})
			t.absent++
		}
	}
	if thread := (name{byThreadID, p.ThreadID}); p.ThreadID != 0 && l.names[thread].thread == nil {
		l.claim(thread, owner{thread: t})
		if !l.threadIDs.add(p.ThreadID) { // a piece of it has closed, so this post is no lone one
			t.absent++
		}
	}
}

func (l *Lane) claim(n name, o owner) {
	if l.names[n].thread != o.thread {
		o.thread.names = append(o.thread.names, n)
	}
	l.names[n] = o
}
