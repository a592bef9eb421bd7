package group

import (
	"slices"

	"wordburst/internal/pipeline/burst"
)

// Bursts returns the alerts in all lanes' checkpoints, or nil if bursts are not looked for.
func (m *Member) Bursts() *burst.Report {
	if m.config.Lane.Bursts == (burst.Settings{}) {
		return nil
	}
	m.Latest()
	return joinBursts(m.config.Lane.Bursts, m.joiner.bursts())
}

func (j *Joiner) bursts() (reports []*burst.Report) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, p := range j.parts {
		if p.bursts != nil {
			reports = append(reports, p.bursts)
		}
	}
	return reports
}

// joinBursts gives the words of the lane that has the most, as alerts can open once that has warmed up.
func joinBursts(settings burst.Settings, reports []*burst.Report) *burst.Report {
	all := &burst.Report{Settings: settings}
	for lane, r := range reports {
		for _, a := range r.Alerts() {
			a.Lane = lane
			if a.State == burst.Open {
				all.Open = append(all.Open, a)
			} else {
				all.Closed = append(all.Closed, a)
			}
		}
		all.Words, all.Forgotten = max(all.Words, r.Words), all.Forgotten+r.Forgotten
	}
	slices.SortStableFunc(all.Open, func(a, b burst.Alert) int { return a.Start.Compare(b.Start) })
	slices.SortStableFunc(all.Closed, func(a, b burst.Alert) int { return a.End.Compare(b.End) })
	return all
}
