package report

import (
	"slices"

	"wordburst/internal/pipeline/burst"
)

// mostBursts keeps the time line legible.
const mostBursts = 500

// Bursts are the strongest alerts of an archive, without the ids of their posts.
type Bursts struct {
	burst.Settings
	Words  int64         `json:"words"`
	Total  int           `json:"total"`
	Alerts []burst.Alert `json:"alerts"`
}

// AddBursts gives the latest corpus its time line, less some words.
func (r *Report) AddBursts(found *burst.Report, except map[string]bool) {
	alerts := slices.DeleteFunc(burst.Strongest(found.Alerts()), func(a burst.Alert) bool { return except[a.Word] })
	shown := append([]burst.Alert{}, alerts[:min(len(alerts), mostBursts)]...)
	for i := range shown {
		shown[i].Key, shown[i].Examples = "", nil
	}
	r.Corpora[len(r.Corpora)-1].Bursts = &Bursts{found.Settings, found.Words, len(alerts), shown}
}
