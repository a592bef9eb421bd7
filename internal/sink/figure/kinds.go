package figure

import (
	"context"
	"slices"

	"wordburst/internal/sink/chart"
)

// A Kind is a sort of figure.
type Kind struct {
	Name, Title string
	Caption     string // how to read it in the report, which leaves the kinds with none to its script
	Words       WordUse

	charts   func(context.Context, Subject) ([]chart.Chart, error)
	overlaid bool // several corpora share one chart
}

// A WordUse is what a kind does with [Subject.Words].
type WordUse int

// The uses. With the last two, the study must hold those words alone.
const (
	NoWords WordUse = iota
	LabelsWords
	MayTakeWords
	NeedsWords
)

// Kinds lists them all.
var Kinds = []Kind{
	{Name: "scatter", Words: LabelsWords, charts: scatter},
	{Name: "barcode", Words: NeedsWords, charts: barcodes},
	{Name: "rate", Words: NeedsWords, charts: rates},
	{Name: "line", Words: NeedsWords, charts: straightLine},
	{Name: "density", Words: NeedsWords, charts: density},
	{Name: "hazard", Words: NeedsWords, charts: hazard},
	{Name: "histogram", Title: "The distribution of β", charts: histogram, overlaid: true,
		Caption: "The share of the fitted words in each step of 0.05. Shuffled, they would gather near β = 1."},
	{Name: "quality", Title: "Fit quality by model", charts: quality,
		Caption: "R² of each model over the fitted words: 1 is a perfect fit, and under 0.9 a poor one."},
	{Name: "classes", Title: "Classes", charts: classBoxes,
		Caption: "β by semantic class. The paper found names the burstiest, and operators such as “hence” the most even."},
	{Name: "collations", Title: "Collations", Words: MayTakeWords, charts: collations,
		Caption: "β when the text is put in other orders, over up to 500 words of all frequencies. Shuffling the words removes the bursts."},
	{Name: "correlation", Title: "Correlation", Words: MayTakeWords, charts: correlation,
		Caption: "How far a gap resembles the p-th after it, over up to 500 words of all frequencies. The model takes gaps as independent."},
	{Name: "convergence", Title: "Convergence", Words: MayTakeWords, charts: convergence,
		Caption: "How β on the first part of the text differs from β on all of it, over up to 500 words of all frequencies."},
	{Name: "residuals", Title: "Residual bands", charts: residuals,
		Caption: "Up to 2,000 words less each model, on the axis that makes the model straight. A model that holds stays near 0. Zipf–Alekseev's scale is its own."},
	{Name: "lengths", Title: "Post and thread lengths", charts: lengths,
		Caption: "How many posts and threads have each length, beside the log-normal that fits best."},
}

// Named returns the kind of that name.
func Named(name string) (kind Kind, found bool) {
	if i := slices.IndexFunc(Kinds, func(k Kind) bool { return k.Name == name }); i >= 0 {
		return Kinds[i], true
	}
	return Kind{}, false
}
