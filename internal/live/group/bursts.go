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

// joinBursts gives the words of the lane that has the fewest, as each has a warm-up of its own.
func joinBursts(settings burst.Settings, reports []*burst.Report) *burst.Report {
	all := &burst.Report{Settings: settings}
	for i, r := range reports {
		all.Open, all.Closed, all.Forgotten = append(all.Open, r.Open...), append(all.Closed, r.Closed...), all.Forgotten+r.Forgotten
		if i == 0 || r.Words < all.Words {
			all.Words = r.Words
		}
	}
	slices.SortStableFunc(all.Open, func(a, b burst.Alert) int { return a.Start.Compare(b.Start) })
	slices.SortStableFunc(all.Closed, func(a, b burst.Alert) int { return a.End.Compare(b.End) })
	return all
}
