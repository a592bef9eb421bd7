package lane

import (
	"cmp"
	"container/list"
	"encoding/binary"
	"slices"

	"wordburst/internal/pipeline/codec"
	"wordburst/internal/pipeline/repeat"
	"wordburst/internal/sealed"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
)

// Encode writes the lane as docs/checkpoint-format.md lays it out. Equal lanes give equal bytes.
func (s *Snapshot) Encode(w *sealed.Writer) {
	w.JSON(s.settings)
	w.JSON(s.Counts)
	w.Int(s.Clock)
	sealed.WriteList(w, s.recent, w.Int)
	for _, keys := range s.memories {
		sealed.WriteList(w, keys, func(key collate.Key) { writeKey(w, key) })
	}
	sealed.WriteList(w, s.history, func(post []repeat.Code) { writeCodes(w, post) })
	writeKey(w, s.run.file)
	w.Int(s.run.time)
	w.Int(s.run.offset)
	w.Uint(uint64(s.run.tie))
	s.closed.encode(w)
	s.encodeThreads(w)
	if s.bursts != nil {
		s.bursts.Encode(w)
	}
}

func writeKey(w *sealed.Writer, key collate.Key) {
	var raw [8]byte
	binary.LittleEndian.PutUint64(raw[:], uint64(key))
	w.Raw(raw[:])
}

func (r *ring) encode(w *sealed.Writer) {
	w.Int(r.start)
	sealed.WriteList(w, r.past, func(s slice) {
		w.Int(s.begins)
		codec.WriteSummary(w, s.summary())
	})
	w.Int(r.begins)
	codec.WriteSummary(w, r.current.toStore())
}

func (s *Snapshot) encodeThreads(w *sealed.Writer) {
	names := map[*list.Element][]name{}
	for n, o := range s.names {
		names[o.thread.place] = append(names[o.thread.place], n)
	}
	words := s.closed.current.dictionary.Words()
	speller := speller{w: w, words: words, numbers: make([]uint32, words.Len())}
	sealed.WriteList(w, s.open, func(t thread) {
		w.Int(t.active)
		w.Uint(uint64(t.absent))
		sealed.WriteList(w, t.inOrder(), speller.writePost)
		s.encodeNames(w, names[t.place])
	})
}

func (s *Snapshot) encodeNames(w *sealed.Writer, names []name) {
	slices.SortFunc(names, func(a, b name) int { return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.key, b.key)) })
	sealed.WriteList(w, names, func(n name) {
		w.Uint(uint64(n.kind))
		writeKey(w, n.key)
		w.Uint(uint64(s.names[n].role))
		w.Int(s.names[n].time)
	})
}

// A speller writes a word out at its first use, and numbers it from 1 for the others.
type speller struct {
	w       *sealed.Writer
	words   token.Words
	numbers []uint32 // by id
	spelled uint32
}

func (s *speller) writePost(p post) {
	s.w.Int(p.number)
	s.w.Int(p.time)
	s.w.Uint(uint64(p.left.Undecodable))
	s.w.Uint(uint64(p.references))
	s.w.Uint(uint64(p.chat))
	s.w.Uint(uint64(p.left.Code))
	s.w.Uint(uint64(p.left.Repeated))
	s.w.JSON(p.mail)
	sealed.WriteList(s.w, p.words, s.writeWord)
}

func (s *speller) writeWord(marked uint32) {
	id := marked &^ token.Stop
	s.w.Uint(uint64(2*s.numbers[id] + marked/token.Stop))
	if s.numbers[id] == 0 {
		s.w.Text(string(s.words.At(id)))
		s.spelled++
		s.numbers[id] = s.spelled
	}
}
