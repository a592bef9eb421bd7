package study

import (
	"wordburst/pipeline/shape"
	"wordburst/pipeline/spread"
	"wordburst/pipeline/track"
)

// Measures are a word's further columns. Only those that were asked for are set.
type Measures struct {
	AMean, R2Exp, R2Poisson, Chi2, Chi2Poisson, AScore float64
	ZA                                                 shape.ZA
	shape.Moments

	BetaLo, BetaHi      float64
	BetaPlus, BetaMinus float64
	spread.Distances
	spread.Dispersion
	Posts, Threads int
	spread.Authorship
	DThreads, DAuthors float64 // dissemination
}

// A measure is the columns that one computation gives.
type measure struct {
	needs   need
	compute func(*subject, *Measures)
	columns []column
}

// A column points to its field, which is an int or a float64.
type column struct {
	name  string
	field func(*Measures) any
}

// A subject is the word being measured, with its goroutine's storage.
type subject struct {
	shape.Word
	*layout
	track    track.Track
	tally    track.Tally
	splitter spread.Sequels
}

var measures = []*measure{
	simple("a_mean", (*shape.Word).AMean, func(m *Measures) any { return &m.AMean }),
	simple("r2_exp", (*shape.Word).R2Exp, func(m *Measures) any { return &m.R2Exp }),
	simple("r2_poisson", (*shape.Word).R2Poisson, func(m *Measures) any { return &m.R2Poisson }),
	simple("chi2", (*shape.Word).Chi2, func(m *Measures) any { return &m.Chi2 }),
	simple("chi2_poisson", (*shape.Word).Chi2Poisson, func(m *Measures) any { return &m.Chi2Poisson }),
	simple("a_score", (*shape.Word).AScore, func(m *Measures) any { return &m.AScore }),
	{summary, func(w *subject, m *Measures) { m.ZA = w.ZA() }, []column{
		{"za_alpha", func(m *Measures) any { return &m.ZA.Alpha }},
		{"za_b", func(m *Measures) any { return &m.ZA.B }},
	}},
	{summary, (*subject).moments, []column{
		{"cv", func(m *Measures) any { return &m.CV }},
		{"burstiness", func(m *Measures) any { return &m.Burstiness }},
		{"cluster_score", func(m *Measures) any { return &m.ClusterScore }},
		{"memory", func(m *Measures) any { return &m.Memory }},
	}},
	{summary, (*subject).interval, []column{
		{"beta_lo", func(m *Measures) any { return &m.BetaLo }},
		{"beta_hi", func(m *Measures) any { return &m.BetaHi }},
	}},
	{positions, (*subject).sequels, []column{
		{"beta_plus", func(m *Measures) any { return &m.BetaPlus }},
		{"beta_minus", func(m *Measures) any { return &m.BetaMinus }},
	}},
	{positions, func(w *subject, m *Measures) { m.Distances = spread.DistancesOf(w.track) }, []column{
		{"arf", func(m *Measures) any { return &m.ARF }},
		{"ald", func(m *Measures) any { return &m.ALD }},
		{"awt", func(m *Measures) any { return &m.AWT }},
	}},
	dispersion,
	{posts, func(w *subject, m *Measures) { m.Posts = w.posts().Holding(w.track.Positions) }, []column{
		{"posts", func(m *Measures) any { return &m.Posts }},
	}},
	{posts, (*subject).threading, []column{
		{"threads", func(m *Measures) any { return &m.Threads }},
		{"d_threads", func(m *Measures) any { return &m.DThreads }},
	}},
	{authors, (*subject).authorship, []column{
		{"authors", func(m *Measures) any { return &m.Authors }},
		{"top_author_share", func(m *Measures) any { return &m.TopShare }},
		{"d_authors", func(m *Measures) any { return &m.DAuthors }},
	}},
}

var dispersion = &measure{positions, func(w *subject, m *Measures) { m.Dispersion = w.parts().Dispersion(w.track, &w.tally) }, []column{
	{"dp", func(m *Measures) any { return &m.DP }},
	{"dp_norm", func(m *Measures) any { return &m.DPNorm }},
	{"juilland_d", func(m *Measures) any { return &m.JuillandD }},
}}

func simple(name string, compute func(*shape.Word) float64, field func(*Measures) any) *measure {
	return &measure{summary, func(w *subject, m *Measures) { *field(m).(*float64) = compute(&w.Word) }, []column{{name, field}}}
}

func (w *subject) moments(m *Measures) { m.Moments = shape.MomentsOf(w.study.Summary, w.Row.Word) }

func (w *subject) interval(m *Measures) {
	m.BetaLo, m.BetaHi = w.Interval()
}

func (w *subject) sequels(m *Measures) {
	m.BetaPlus, m.BetaMinus = w.splitter.Betas(w.track, w.Gaps, w.study.Options.Fit)
}

func (w *subject) threading(m *Measures) {
	threads := w.threads()
	m.Threads = len(w.shares(threads.Partition))
	m.DThreads = threads.Dissemination(m.Threads, w.Count)
}

func (w *subject) authorship(m *Measures) {
	authors := w.authors()
	m.Authorship = spread.AuthorshipOf(w.shares(authors.Partition), authors.Nameless)
	m.DAuthors = authors.Dissemination(m.Authors, w.Count)
}

func (w *subject) shares(p *track.Partition) []track.Share {
	return w.tally.Count(p, w.track.Positions)
}
