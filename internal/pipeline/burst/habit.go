package burst

import "math/bits"

// A word's past fades at wordMemory mentions, and that of a class of peers at peerMemory gaps.
const (
	wordMemory = 1 << 9
	peerMemory = 1 << 15
	rarities   = 10 // the lengths in bits of the numbers below wordMemory
)

// A habit is what is known of one word. It fills one cache line.
type habit struct {
	law
	span int64 // the words in which it could have been mentioned, faded like the law
	last int64 // the end of the post that last mentioned it
	// authors and phrase are hashes from its latest mentions.
	authors [2]uint16
	phrase  uint16
	mood    rank // a moving mean of its latest gaps' ranks
	// score is the evidence of its latest gaps, in steps, until it has an episode.
	score uint8
}

const (
	moodGaps  = 4 // the length of that mean
	scoreStep = 16
	inEpisode = 255 // as a score
)

// A mention is a word's first use in a post, unless it [habit.repeats].
type mention struct {
	at, end        int64 // the positions of the word and of the post's last
	author, phrase uint16
}

// repeats reports whether a use is more of the same, and so no evidence: it is by one
// of the word's last two authors, or among the same words as last time.
func (h *habit) repeats(m mention) bool {
	return m.author == h.authors[0] || m.author == h.authors[1] || m.phrase == h.phrase
}

// gap leaves out the rest of the last mention's post, where no other could fall. So
// the lengths of posts do not matter.
func (h *habit) gap(m mention) int64 { return m.at - h.last }

func (h *habit) mentions() int64 { return h.total() + 1 }

func (h *habit) meanGap() int64 { return max(h.span/h.mentions(), 1) }

// rarity is the class of the word's peers: those mentioned about as often.
func (h *habit) rarity() int { return bits.Len64(uint64(h.total())) }

func (h *habit) note(m mention) {
	h.span += h.gap(m)
	h.last, h.phrase = m.end, m.phrase
	h.authors[0], h.authors[1] = m.author, h.authors[0]
}

// learn adds a gap to the word's law and to that of its peers.
func (h *habit) learn(peers *law, bin uint, r rank) {
	echo := int64(r) * int64(h.mood) * moodGaps
	h.mood += rank((int(r) - int(h.mood)) / moodGaps)
	h.law.learn(bin, echo)
	if h.total() >= wordMemory {
		h.fade()
		h.span -= h.span / 2
	}
	peers.learn(bin, echo)
	if peers.total() >= peerMemory {
		peers.fade()
	}
}
