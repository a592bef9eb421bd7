package burst

import "math"

// Settings say when a burst becomes an alert. What a detector learns does not depend on them.
type Settings struct {
	// FalseAlerts is how many alerts chance may raise in a million words.
	FalseAlerts float64 `json:"false_alerts"`
	// WarmUp is the number of words before the first alert.
	WarmUp int64 `json:"warm_up"`
}

// MaxFalseAlerts keeps the threshold well above the evidence at which an episode starts.
const MaxFalseAlerts = 1000

// Valid reports whether a detector can run with s.
func (s Settings) Valid() bool {
	return s.FalseAlerts >= 1e-100 && s.FalseAlerts <= MaxFalseAlerts && s.WarmUp >= 0
}

// threshold follows from Ville's inequality: a fair bet multiplies its stake by x
// with a chance of at most 1/x, and each word of the text starts at most one bet.
func (s Settings) threshold() evidence { return evidenceOf(1e6 / s.FalseAlerts) }

// Evidence is the logarithm of a likelihood ratio. It is a whole number, so that
// its sums are the same on every machine.
type evidence int32

const nat = 1024

func evidenceOf(ratio float64) evidence { return evidence(math.Round(nat * math.Log(ratio))) }

func (e evidence) probability() float64 { return math.Exp(-float64(e) / nat) }
