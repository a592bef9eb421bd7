package burst

import (
	"cmp"
	"unsafe"

	"wordburst/internal/prefetch"
	"wordburst/pipeline/collate"
)

// phraseReach is how many words on each side of a use tell a copied text from a new one.
const phraseReach = 4

// A reading is the post in hand.
type reading struct {
	collate.Post
	part   string
	ids    []uint32
	serial uint32
	firsts []firstUse
	// sums are running sums of the words' hashes, so that any stretch's hash is a difference.
	sums []uint64
}

type firstUse struct {
	habit         unsafe.Pointer // for prefetching only
	number, index uint32
}

func (r *reading) read(post *collate.Post, part string, ids []uint32, v *vocabulary) {
	r.serial++
	if r.serial == 0 {
		r.serial, v.byID = 1, nil
	}
	if len(ids) >= len(r.sums) {
		r.firsts, r.sums = make([]firstUse, 2*len(ids)+1), make([]uint64, 2*len(ids)+1)
	}
	r.Post, r.part, r.ids = *post, part, ids
	for i := r.sum(0, v.byID); i < len(ids); i = r.sum(i, v.byID) {
		v.lookUp(ids[i])
	}
	r.findFirsts(v.byID)
	for i := range r.firsts {
		use := &r.firsts[i]
		use.habit = unsafe.Pointer(&v.habits[use.number])
	}
	prefetch.Each(r.firsts)
}

// sum goes on from an index, and returns that of the first word that must be looked up.
// Like findFirsts it makes no call, so its loop stays in registers.
//
//go:noinline
func (r *reading) sum(from int, byID []entry) int {
	ids, sums, sum := r.ids, r.sums[1:][:len(r.ids)], r.sums[from]
	for i := from; i < len(ids); i++ {
		if int(ids[i]) >= len(byID) || byID[ids[i]].number == 0 {
			return i
		}
		sum += scramble(uint64(byID[ids[i]].number))
		sums[i] = sum
	}
	return len(ids)
}

// findFirsts lists each word's first use, without a branch that depends on it.
//
//go:noinline
func (r *reading) findFirsts(byID []entry) {
	firsts, serial, n := r.firsts[:len(r.ids)], r.serial, 0
	for i, id := range r.ids {
		e := &byID[id]
		firsts[n].number, firsts[n].index = e.number-1, uint32(i)
		if e.post != serial {
			n++
		}
		e.post = serial
	}
	r.firsts = firsts[:n]
}

func scramble(n uint64) uint64 {
	n *= 0x9E3779B97F4A7C15
	return n ^ n>>29
}

// phrase hashes the words around an index.
func (r *reading) phrase(index int) uint16 {
	return uint16((r.sums[min(index+phraseReach+1, len(r.ids))] - r.sums[max(index-phraseReach, 0)]) >> 16)
}

// author takes posts that name none to be by different people.
func (r *reading) author(position int64) uint16 {
	return uint16(cmp.Or(uint64(r.Author), scramble(uint64(position))))
}

// thread goes by the post alone, since a live thread may yet merge with another.
func (r *reading) thread() collate.Key {
	var root collate.Key
	if len(r.Parents) > 0 {
		root = r.Parents[0]
	}
	return cmp.Or(r.ThreadID, r.Subject, root, r.Key())
}

// origin is the same whenever the post is read, if it has an id or a time.
func (r *reading) origin(position int64) collate.Key {
	return cmp.Or(r.Fingerprint(), collate.Key(scramble(uint64(position))))
}
