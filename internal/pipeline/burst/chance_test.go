package burst_test

import (
	"fmt"
	"math"
	"testing"

	"wordburst/internal/pipeline/burst"
	"wordburst/internal/pipeline/simulate"
)

// simulatedForum is the paper's model cut into posts. Its 1,500 words, from common to rare, fill most of it.
func simulatedForum(beta float64, length uint64) *forum {
	c, model := newChatter(1, 50), simulate.Model{Length: length, Seed: 1}
	var ids []uint32
	for i := range 1500 {
		model.Words = append(model.Words, simulate.Word{Text: fmt.Sprint("w", i), Beta: beta, MeanGap: 300 * math.Pow(1000, float64(i)/1500)})
		ids = append(ids, c.ids(model.Words[i].Text)...)
	}
	text := c.words(int(length))
	for position, word := range model.Uses() {
		text[position-1] = ids[word]
	}
	for len(text) > 0 {
		n := min(5+int(100*c.random.ExpFloat64()), len(text))
		c.add(c.anyone(), text[:n])
		text = text[n:]
	}
	return &c.forum
}

func TestChanceStaysWithinTheStatedRate(t *testing.T) {
	for _, beta := range []float64{0.3, 0.4, 0.6, 0.8, 1} {
		t.Run(fmt.Sprint("β=", beta), func(t *testing.T) {
			t.Parallel()
			f := simulatedForum(beta, 6_000_000)
			for _, stated := range []float64{1, 10, 100} {
				rate := f.perMillion(len(f.alerts(burst.Settings{FalseAlerts: stated, WarmUp: defaults.WarmUp})))
				t.Logf("%.2f false alerts per million words at a stated %v", rate, stated)
				if rate > 2*stated {
					t.Error("that is over twice the stated rate")
				}
			}
		})
	}
}

// These 20 forums have a million words in all.
func TestChanceStaysWithinTheStatedRateWithoutAWarmUp(t *testing.T) {
	for _, vocabulary := range []int{60, 600, 20_000} {
		alerts := 0
		for seed := range uint64(20) {
			c := newChatter(seed, vocabulary)
			for range 2500 {
				c.add(c.anyone(), c.words(20))
			}
			alerts += len(c.alerts(burst.Settings{FalseAlerts: 10}))
		}
		t.Logf("%d false alerts from %d words at a stated 10", alerts, vocabulary)
		if alerts > 10 {
			t.Error("that is over the stated rate")
		}
	}
}
