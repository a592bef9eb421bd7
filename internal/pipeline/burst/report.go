package burst

import "slices"

// Kept is the least number of closed alerts that a detector remembers.
const Kept = 5000

// A history holds the latest closed alerts, up to twice [Kept].
type history struct {
	alerts    []Alert // only appended to, so reports share it
	forgotten int64
	unbounded bool
}

func (h *history) add(a Alert) {
	if len(h.alerts) >= 2*Kept && !h.unbounded {
		h.alerts, h.forgotten = slices.Clone(h.alerts[Kept:]), h.forgotten+Kept
	}
	h.alerts = append(h.alerts, a)
}

// A Report is a detector's alerts at one moment. It must not be changed.
type Report struct {
	Settings
	Words int64 `json:"words"`
	// Open alerts are in order of start, and closed ones in order of closing.
	Open   []Alert `json:"open"`
	Closed []Alert `json:"closed"`
	// Forgotten is how many closed before those.
	Forgotten int64 `json:"forgotten"`
}

// Report takes time in proportion to the episodes under way.
func (d *Detector) Report() *Report {
	r := &Report{Settings: d.settings, Words: d.position, Closed: slices.Clip(d.history.alerts), Forgotten: d.history.forgotten}
	for _, e := range d.episodes.inOrder {
		if e.isAlert() && e.Deadline != ended {
			r.Open = append(r.Open, e.alert(Open))
		}
	}
	return r
}

// Alerts returns the closed alerts, then the open ones.
func (r *Report) Alerts() []Alert { return slices.Concat(r.Closed, r.Open) }

// KeepAll lifts the bound on closed alerts, for a text that has an end.
func (d *Detector) KeepAll() { d.history.unbounded = true }
