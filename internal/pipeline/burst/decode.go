package burst

import (
	"cmp"
	"encoding/binary"
	"math"

	"wordburst/internal/sealed"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
)

// maxPosition keeps a gap times a number of mentions from overflowing.
const maxPosition = 1 << 53

// maxNameBytes is more than any path or key has.
const maxNameBytes = 1 << 17

type decoder struct {
	*sealed.Reader
	*Detector
	suspects int // words in an episode
}

// Decode reads what [Snapshot.Encode] wrote. The detector is of use only if r ends without error.
func Decode(r *sealed.Reader, settings Settings) *Detector {
	d := decoder{Reader: r, Detector: New(settings)}
	d.position = int64(r.UpTo(maxPosition))
	for i := range d.peers {
		d.peers[i], d.priors[i] = d.law(peerMemory), d.law(peerWeight*priorScale)
	}
	r.List(math.MaxInt32, d.word)
	r.List(maxEpisodes, d.episode)
	r.Require(d.suspects == len(d.episodes.byWord), "a word's episode is missing")
	d.history.forgotten = int64(r.UpTo(maxPosition))
	r.List(2*Kept, func() {
		var a Alert
		r.JSON(&a)
		a.Event, a.Sample = cmp.Or(a.Event, a.Key), d.mentions() // in version 1, each alert stood alone
		d.history.add(a)
	})
	return d.Detector
}

func (d *decoder) law(memory int64) (l law) {
	for cell := d.Uint(); cell != 0; cell = d.Uint() {
		d.Require(cell/bins < uint64(memory-l.total()), "a law holds too many gaps")
		for bin := cell % bins; bin < bins; bin++ {
			l.upTo[bin] += uint16(cell / bins)
		}
	}
	l.echo = d.Int()
	return l
}

func (d *decoder) word() {
	var raw [8]byte
	d.Raw(raw[:])
	key, h := collate.Key(binary.LittleEndian.Uint64(raw[:])), habit{law: d.law(wordMemory)}
	h.span, h.last = int64(d.UpTo(int(d.position))), int64(d.UpTo(int(d.position)))
	d.Raw(raw[:])
	h.authors = [2]uint16{binary.LittleEndian.Uint16(raw[0:]), binary.LittleEndian.Uint16(raw[2:])}
	h.phrase, h.mood, h.score = binary.LittleEndian.Uint16(raw[4:]), rank(raw[6]), raw[7]
	if h.score == inEpisode {
		d.suspects++
	}
	_, repeated := d.words.numberOf(key)
	d.words.add(key, h)
	d.Require(h.span > 0 && !repeated, "a word's habit is impossible")
}

func (d *decoder) episode() {
	e := &episode{Word: d.Text(token.MaxWordBytes), Origin: collate.Key(d.Uint())}
	for _, n := range e.figures() {
		*n = d.Int()
	}
	e.Score, e.peak.Score = evidence(d.Int()), evidence(d.Int())
	var raised bool
	d.JSON(&raised)
	e.usual = d.law(wordMemory)
	for _, keys := range []*[]collate.Key{&e.authors, &e.threads} {
		d.List(maxDistinct, func() { *keys = append(*keys, collate.Key(d.Uint())) })
	}
	d.List(maxDistinct, func() { e.phrases = append(e.phrases, uint16(d.Uint())) })
	d.List(maxExamples, func() { e.examples = append(e.examples, d.Text(maxIDBytes)) })
	if d.Version > 1 {
		e.Event = d.Text(maxNameBytes)
		d.List(2*recentUses, func() { e.uses = append(e.uses, usage{d.Int(), collate.Key(d.Uint())}) })
	} else if raised {
		e.Event = e.alertKey()
	}
	e.mentions = d.mentions()
	number, known := d.words.numberOf(e.key())
	d.Require(known && d.words.habits[number].score == inEpisode && d.episodes.byWord[e.key()] == nil, "an episode has no word")
	d.Require(min(e.Span, e.peak.Span, e.UsualGap, e.Deadline, e.Posts, int64(e.peak.Score)) > 0, "an episode is impossible")
	d.episodes.add(e)
}

func (d *decoder) mentions() (all []Mention) {
	if d.Version > 1 {
		d.List(maxSample, func() {
			m := Mention{Part: d.Text(maxNameBytes), Content: collate.Key(d.Uint())}
			m.Offset, m.Time, m.Posts, m.Span = d.Int(), d.Int(), d.Int(), d.Int()
			all = append(all, m)
		})
	}
	return all
}
