package burst

import (
	"encoding/binary"
	"slices"

	"wordburst/internal/sealed"
	"wordburst/pipeline/collate"
)

// A Snapshot is a detector at one moment.
type Snapshot struct {
	*Report

	peers, priors [rarities]law
	keys          []collate.Key
	habits        []habit
	episodes      []episode
}

// Snapshot copies 64 bytes for each word.
func (d *Detector) Snapshot() *Snapshot {
	s := &Snapshot{Report: d.Report(), peers: d.peers, priors: d.priors, keys: d.words.keys, habits: slices.Clone(d.words.habits)}
	for _, e := range d.episodes.inOrder {
		if e.Deadline != ended {
			s.episodes = append(s.episodes, *e)
		}
	}
	return s
}

// Encode writes all but the settings, as docs/checkpoint-format.md lays it out.
func (s *Snapshot) Encode(w *sealed.Writer) {
	w.Uint(uint64(s.Words))
	for i := range s.peers {
		w.Raw(s.priors[i].append(s.peers[i].append(nil)))
	}
	w.Uint(uint64(len(s.keys)))
	var record []byte
	for i, key := range s.keys {
		record = s.habits[i].append(binary.LittleEndian.AppendUint64(record[:0], uint64(key)))
		w.Raw(record)
	}
	sealed.WriteList(w, s.episodes, func(e episode) { e.encode(w) })
	w.Uint(uint64(s.Forgotten))
	sealed.WriteList(w, s.Closed, func(a Alert) {
		w.JSON(a)
		writeMentions(w, a.Sample)
	})
}

// append leaves out the bins that are empty, as nearly all are for most words.
func (l *law) append(to []byte) []byte {
	for bin, below := uint(0), int64(0); below < l.total(); bin++ {
		if n := int64(l.upTo[bin]) - below; n > 0 {
			to, below = binary.AppendUvarint(to, uint64(n)*bins+uint64(bin)), below+n
		}
	}
	return binary.AppendVarint(append(to, 0), l.echo)
}

func (h *habit) append(to []byte) []byte {
	to = binary.AppendUvarint(h.law.append(to), uint64(h.span))
	to = binary.AppendUvarint(to, uint64(h.last))
	for _, hash := range [...]uint16{h.authors[0], h.authors[1], h.phrase} {
		to = binary.LittleEndian.AppendUint16(to, hash)
	}
	return append(to, byte(h.mood), h.score)
}

func (e *episode) encode(w *sealed.Writer) {
	w.Text(e.Word)
	w.Uint(uint64(e.Origin))
	for _, n := range e.figures() {
		w.Int(*n)
	}
	w.Int(int64(e.Score))
	w.Int(int64(e.peak.Score))
	w.JSON(e.isAlert())
	w.Raw(e.usual.append(nil))
	for _, keys := range [][]collate.Key{e.authors, e.threads} {
		sealed.WriteList(w, keys, func(key collate.Key) { w.Uint(uint64(key)) })
	}
	sealed.WriteList(w, e.phrases, func(phrase uint16) { w.Uint(uint64(phrase)) })
	sealed.WriteList(w, e.examples, w.Text)
	w.Text(e.Event)
	sealed.WriteList(w, e.uses, func(u usage) {
		w.Int(u.end)
		w.Uint(uint64(u.thread))
	})
	writeMentions(w, e.mentions)
}

func writeMentions(w *sealed.Writer, mentions []Mention) {
	sealed.WriteList(w, mentions, func(m Mention) {
		w.Text(m.Part)
		w.Uint(uint64(m.Content))
		for _, n := range [...]int64{m.Offset, m.Time, m.Posts, m.Span} {
			w.Int(n)
		}
	})
}

func (e *episode) figures() []*int64 {
	figures := []*int64{&e.Start, &e.UsualGap, &e.Deadline}
	for _, t := range []*tally{&e.tally, &e.peak} {
		figures = append(figures, &t.Posts, &t.Authors, &t.Threads, &t.Span, &t.End)
	}
	return figures
}
