package api

import (
	"net/http"
	"slices"

	"wordburst/internal/pipeline/burst"
)

// recentAlerts is how many closed alerts are served.
const recentAlerts = 200

func (h handlers) alerts(w http.ResponseWriter, _ *http.Request) {
	report := h.Bursts()
	if report == nil {
		writeJSON(w, http.StatusOK, nil)
		return
	}
	closed := report.Closed[max(len(report.Closed)-recentAlerts, 0):]
	writeJSON(w, http.StatusOK, struct {
		burst.Settings
		Words  int64         `json:"words"`
		Open   []burst.Alert `json:"open"`
		Closed []burst.Alert `json:"closed"`
	}{report.Settings, report.Words, latestFirst(report.Open), latestFirst(closed)})
}

func latestFirst(alerts []burst.Alert) []burst.Alert {
	reversed := append([]burst.Alert{}, alerts...) // never null in JSON
	slices.Reverse(reversed)
	return reversed
}
