package api

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"

	"github.com/tidwall/gjson"

	"wordburst/internal/pipeline/burst"
)

type alerting struct {
	Watcher
	report burst.Report
}

func (a *alerting) Bursts() *burst.Report { return &a.report }

func TestAllOpenAlertsAndTheLatest200ClosedAreServed(t *testing.T) {
	w := &alerting{}
	for i := 1; i <= 201; i++ {
		w.report.Closed = append(w.report.Closed, burst.Alert{Key: strconv.Itoa(i)})
	}
	w.report.Open = w.report.Closed
	answer := httptest.NewRecorder()
	Routes(w, false).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/api/bursts", nil))
	if got := gjson.Get(answer.Body.String(), "[open.#,closed.#,closed.0.key,closed.199.key]").Raw; got != `[201,200,"201","2"]` {
		t.Errorf("the numbers open and closed, and the first and last keys, are %s", got)
	}
}
