package burst

import (
	"math"
	"slices"
	"unicode/utf8"

	"wordburst/pipeline/collate"
)

const (
	// suspicion is the evidence at which an episode starts: odds of about 30 to 1.
	suspicion = 7 * nat / 2
	// relapse is the loss of evidence that ends one.
	relapse = 8 * nat
	// minAuthors is how many it takes to raise an alert.
	minAuthors = 3

	maxEpisodes = 1 << 13
	maxDistinct = 1000 // authors, threads or phrases of one episode
	maxExamples = 5
	maxIDBytes  = 256
	maxEvidence = 690 * nat // beyond it, a probability underflows

	ended = -1 // as a deadline
)

// An episode is a run of mentions that looks like a burst. Most end without an alert.
type episode struct {
	tally // up to the latest mention
	// peak is the tally when the evidence was greatest: what came after is no part of the burst.
	peak tally

	Word     string
	Origin   collate.Key // stands for its first post
	Start    int64       // that post's time
	UsualGap int64
	Deadline int64  // the position by which it needs another mention, or a new peak once it is an alert
	Event    string // empty until it is an alert

	// usual is the word's law as the episode began, so that a burst cannot excuse itself.
	usual law
	// These are only appended to, so snapshots share them.
	authors, threads []collate.Key
	phrases          []uint16
	examples         []string
	uses             []usage
	mentions         []Mention
}

type tally struct {
	Score                   evidence
	Posts, Authors, Threads int64
	Span                    int64 // the sum of its gaps
	End                     int64 // the latest post's time
}

type episodes struct {
	inOrder []*episode // with some that have ended since the last sweep
	byWord  map[collate.Key]*episode
}

func (all *episodes) add(e *episode) {
	all.inOrder, all.byWord[e.key()] = append(all.inOrder, e), e
}

func (e *episode) key() collate.Key { return collate.KeyOf([]byte(e.Word)) }

func (d *Detector) begin(use firstUse, m mention, gap int64, score evidence) {
	if len(d.episodes.byWord) >= maxEpisodes {
		return
	}
	h := &d.words.habits[use.number]
	e := &episode{
		Word: string(d.words.spellings.At(d.post.ids[use.index])), Origin: d.post.origin(m.end),
		Start: d.post.Time, UsualGap: h.meanGap(), usual: h.law,
	}
	h.score = inEpisode
	d.episodes.add(e)
	e.noteUse(&d.post, m)
	e.count(&d.post, m, gap, score)
}

func (d *Detector) extend(use firstUse, m mention) {
	e := d.episodes.byWord[d.words.keys[use.number]]
	e.noteUse(&d.post, m)
	h := &d.words.habits[use.number]
	if h.repeats(m) || slices.Contains(e.phrases, m.phrase) {
		return
	}
	gap := h.gap(m)
	e.count(&d.post, m, gap, d.weigh(h, &e.usual, m))
	if e.Score <= max(e.peak.Score-relapse, 0) {
		d.end(e)
	} else if !e.isAlert() && d.raises(e) {
		e.Event = d.episodes.eventOf(e)
	}
}

func (e *episode) isAlert() bool { return e.Event != "" }

func (d *Detector) raises(e *episode) bool {
	return d.position > d.settings.WarmUp && e.Score >= d.threshold && e.isDense() && (e.Authors == 0 || e.Authors >= minAuthors)
}

// isDense reports whether the word is over twice as frequent as usual. A law's bins are
// octaves of a mean that drifts, so a word with very regular gaps can gain evidence without that.
func (e *episode) isDense() bool { return 2*e.meanGap() < float64(e.UsualGap) }

func (d *Detector) end(e *episode) {
	if e.isAlert() {
		d.history.add(e.alert(Closed))
	}
	e.Deadline = ended
	number, _ := d.words.numberOf(e.key())
	d.words.habits[number].score = 0
	delete(d.episodes.byWord, e.key())
}

func (e *episode) count(post *reading, m mention, gap int64, weight evidence) {
	e.authors, e.threads = withNew(e.authors, post.Author), withNew(e.threads, post.thread())
	e.phrases = withNew(e.phrases, m.phrase)
	if len(e.examples) < maxExamples && post.ID != "" && len(post.ID) <= maxIDBytes && utf8.ValidString(post.ID) {
		e.examples = append(e.examples, post.ID)
	}
	e.tally = tally{min(e.Score+weight, maxEvidence), e.Posts + 1, int64(len(e.authors)), int64(len(e.threads)), e.Span + gap, post.Time}
	e.sample(post)
	if e.Score >= e.peak.Score {
		e.peak = e.tally
	}
	if e.Score == e.peak.Score || !e.isAlert() { // an alert that only simmers is over
		e.Deadline = m.end + e.patience()
	}
}

// patience is the silence that ends an episode: long for the burst, and yet short for a rare word.
func (e *episode) patience() int64 {
	return int64(4 * math.Sqrt(e.meanGap()*float64(e.UsualGap)))
}

func (e *episode) meanGap() float64 { return float64(e.Span) / float64(e.Posts) }

func withNew[T comparable](set []T, item T) []T {
	if item == *new(T) || len(set) >= maxDistinct || slices.Contains(set, item) {
		return set
	}
	return append(slices.Grow(set, max(8-len(set), 1)), item) // most episodes need no second allocation
}
