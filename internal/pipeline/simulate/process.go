// Package simulate is the paper's generative model: each word is a stationary
// renewal process whose gaps follow a stretched exponential.
package simulate

import (
	"math"
	"math/rand/v2"

	"github.com/cespare/xxhash/v2"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// A process yields the positions at which one word is due.
type process struct {
	gaps distuv.Weibull
	due  uint64
	word int
}

// never is beyond any text, and far from overflow.
const never = 1 << 60

// newProcess seeds by the word too, so that adding a word changes no other's gaps.
func newProcess(index int, w Word, seed uint64) *process {
	random := rand.New(rand.NewPCG(seed, xxhash.Sum64String(w.Text)))
	p := &process{gaps: distuv.Weibull{K: w.Beta, Lambda: scaleFor(w.Beta, w.MeanGap), Src: random}, word: index}
	// The text starts at a random moment, where the wait has the density F(τ)/⟨τ⟩.
	p.advance(p.gaps.Lambda * math.Pow(distuv.Gamma{Alpha: 1 / w.Beta, Beta: 1, Src: random}.Rand(), 1/w.Beta))
	return p
}

// advance rounds up, which leaves F(τ) = exp(−a τ^β) exact at every whole τ.
func (p *process) advance(gap float64) { p.due += uint64(min(max(1, math.Ceil(gap)), never)) }

// scaleFor returns the Weibull scale whose gaps, once rounded up, have a given mean.
// It bisects below the scale of the paper's equation 2, whose unrounded gaps have it.
func scaleFor(beta, mean float64) float64 {
	low, high := -700.0, math.Log(mean/math.Gamma(1+1/beta))
	for range 40 {
		if middle := (low + high) / 2; roundedMean(beta, math.Exp(middle)) < mean {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Exp(high)
}

// roundedMean is ΣF(k) from k = 0, with an integral for the smooth tail.
func roundedMean(beta, scale float64) (mean float64) {
	const terms = 8
	for k := range terms {
		mean += math.Exp(-math.Pow(float64(k)/scale, beta))
	}
	return mean + scale*math.Gamma(1+1/beta)*mathext.GammaIncRegComp(1/beta, min(1e4, math.Pow((terms-0.5)/scale, beta)))
}

// A queue is a heap of processes, the one due first on top.
type queue []*process

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(p any)   { *q = append(*q, p.(*process)) }

func (q queue) Less(i, j int) bool {
	return q[i].due < q[j].due || q[i].due == q[j].due && q[i].word < q[j].word
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
