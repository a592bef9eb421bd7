package lane

import (
	"encoding/binary"
	"math"

	"wordburst/internal/pipeline/burst"
	"wordburst/internal/pipeline/codec"
	"wordburst/internal/sealed"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// maxLength keeps the slices of a window far from a length at which they could not join.
const maxLength = 1 << 56

type decoder struct {
	*sealed.Reader
	lane    *Lane
	spelled []uint32 // the ids of the words, by their numbers less one
}

// Decode reads what [Snapshot.Encode] wrote. The lane is of use only if r ends without error.
func Decode(r *sealed.Reader) *Lane {
	var settings Settings
	r.JSON(&settings)
	r.Require(settings.Valid(), "its settings are out of range")
	l := New(settings)
	d := decoder{Reader: r, lane: l}
	r.JSON(&l.counts)
	r.Require(l.counts.Dropped != nil, "its counts are incomplete")
	l.clock.now = r.Int()
	d.List(clockVotes, func() { l.clock.recent = append(l.clock.recent, r.Int()) })
	d.memories()
	if r.Version > 1 {
		d.List(historyWords, func() { l.history.add(readCodes(r), nil) })
		l.run = run{d.key(), r.Int(), r.Int(), d.count()}
	}
	d.ring()
	d.List(settings.OpenWords, d.thread)
	if l.bursts != nil {
		l.bursts.detector = burst.Decode(r, settings.Bursts)
		l.bursts.detector.Bound(settings.Vocabulary)
	}
	l.needed = l.dictionary.Words().Len()
	return l
}

func (d *decoder) key() collate.Key {
	var raw [8]byte
	d.Raw(raw[:])
	return collate.Key(binary.LittleEndian.Uint64(raw[:]))
}

func (d *decoder) memories() {
	for _, m := range d.lane.memories() {
		d.List(m.limit, func() { m.older.add(d.key()) })
		d.List(m.limit, func() { m.newer.add(d.key()) })
		if d.Version == 1 { // it kept the threads' ids among the posts', and no files
			m.copyTo(&d.lane.threadIDs)
			return
		}
	}
}

func (d *decoder) ring() {
	r := &d.lane.closed
	r.start = d.Int()
	d.List(maxSlices, func() {
		begins, summary := d.Int(), d.summary()
		r.setPast(append(r.past, slice{begins, func() *recur.Summary { return summary }}))
	})
	r.begins = d.Int()
	if summary := d.summary(); d.OK() {
		d.lane.resume(summary)
	}
}

func (d *decoder) summary() *recur.Summary {
	summary := codec.ReadSummary(d.Reader, 0)
	d.Require(summary.Settings == d.lane.settings.Text && summary.Length <= maxLength, "a summary does not fit it")
	return summary
}

func (d *decoder) thread() {
	t := d.lane.newThread()
	t.active, t.absent = d.Int(), d.UpTo(math.MaxInt32)
	d.List(math.MaxInt32, func() { d.lane.appendPost(t, d.post()) })
	d.Require(len(t.posts) > 0, "a thread is empty")
	d.List(math.MaxInt32, func() {
		n := name{nameKind(d.UpTo(int(bySubject))), d.key()}
		d.lane.claim(n, owner{t, role(d.UpTo(int(unthreaded))), d.Int()})
	})
}

func (d *decoder) post() post {
	p := post{number: d.Int(), time: d.Int(), left: collate.LeftOut{Undecodable: d.count()}, references: d.count()}
	if d.Version > 1 {
		p.chat, p.left.Code, p.left.Repeated = collate.Key(d.Uint()), d.count(), d.count()
		d.JSON(&p.mail)
	} else if !d.lane.counts.Threaded { // version 1 took all its sources for one
		p.chat = anyChat
	}
	d.List(math.MaxInt32, func() { p.words = append(p.words, d.word()) })
	return p
}

func (d *decoder) count() uint32 { return uint32(d.UpTo(math.MaxInt32)) }

func (d *decoder) word() uint32 {
	number, mark := d.Uint(), uint32(0)
	if d.Version > 1 {
		number, mark = number/2, uint32(number%2)*token.Stop
	}
	d.Require(number <= uint64(len(d.spelled)), "a word's number is out of range")
	if number > 0 && d.OK() {
		return d.spelled[number-1] | mark
	}
	text := d.Text(token.MaxWordBytes)
	d.Require(text != "", "a word is empty")
	id := d.lane.dictionary.ID([]byte(text))
	d.spelled = append(d.spelled, id)
	return id | mark
}
