// Package burst finds the moments at which a word breaks its own habit. docs/bursts.md gives the method.
//
// A detector's state is bounded, and is a function of its settings and its posts in order.
package burst

import (
	"slices"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
)

// sweepEvery is the number of words between updates of the priors, and searches for episodes that have gone quiet.
const sweepEvery = 1 << 12

// A Detector is not safe for concurrent use, but its snapshots are.
type Detector struct {
	settings  Settings
	threshold evidence
	position  int64 // words so far
	peers     [rarities]law
	priors    [rarities]law // the peers at the last sweep
	words     vocabulary
	episodes  episodes
	history   history

	post reading
}

// New returns a detector that knows no word. The settings must be [Settings.Valid].
func New(settings Settings) *Detector {
	return &Detector{
		settings: settings, threshold: settings.threshold(),
		words:    vocabulary{most: maxWords, slots: make([]uint32, 1<<10)},
		episodes: episodes{byWord: map[collate.Key]*episode{}},
	}
}

// Tune changes the settings, and keeps what has been learnt.
func (d *Detector) Tune(settings Settings) { d.settings, d.threshold = settings, settings.threshold() }

// Add takes the next post, with its words as a dictionary numbers them. part is that of its [source.Place].
func (d *Detector) Add(post *collate.Post, part string, ids []uint32, dictionary *token.Dictionary) {
	d.words.useDictionary(dictionary)
	d.post.read(post, part, ids, &d.words)
	start := d.position
	d.position += int64(len(ids))
	m := mention{end: d.position, author: d.post.author(start)}
	for _, use := range d.post.firsts {
		m.at, m.phrase = start+int64(use.index)+1, d.post.phrase(int(use.index))
		d.observe(use, m)
	}
	if start/sweepEvery != d.position/sweepEvery {
		d.sweep()
	}
}

// observe keeps a cumulative sum of the evidence that never falls below zero (Page's
// CUSUM), which tests the word's last k gaps for every k at once.
func (d *Detector) observe(use firstUse, m mention) {
	h := &d.words.habits[use.number]
	switch {
	case h.last == 0:
		h.note(m)
	case h.score == inEpisode:
		d.extend(use, m)
	case h.repeats(m):
	default:
		gap := h.gap(m)
		if score := evidence(h.score)*scoreStep + d.weigh(h, &h.law, m); score < suspicion {
			h.score = uint8(max(score, 0) / scoreStep)
		} else {
			d.begin(use, m, gap, score)
		}
	}
}

// weigh returns the evidence of a mention under a law, and learns from it.
func (d *Detector) weigh(h *habit, usual *law, m mention) evidence {
	rarity, bin := h.rarity(), binOf(h.gap(m), h.mentions(), h.span)
	r, weight := usual.judge(&d.priors[rarity], bin)
	h.learn(&d.peers[rarity], bin, r)
	h.note(m)
	if !d.priors[rarity].isSettled() {
		return 0
	}
	return weight
}

func (d *Detector) sweep() {
	for rarity := range d.priors {
		d.priors[rarity] = d.peers[rarity].prior()
	}
	d.episodes.inOrder = slices.DeleteFunc(d.episodes.inOrder, func(e *episode) bool {
		if e.Deadline != ended && e.Deadline < d.position {
			d.end(e)
		}
		return e.Deadline == ended
	})
	if len(d.words.habits) > d.words.most {
		d.words.forgetIdlest(d.words.most * 3 / 4)
	}
}
