package objects_test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"wordburst/internal/objects/objectstest"
	"wordburst/pipeline"
	"wordburst/pipeline/run"
)

// TestProgressFollowsTheStages asks for the status whenever the run waits for the server.
func TestProgressFollowsTheStages(t *testing.T) {
	b, posts := objectstest.Start(t), asJSONLines(storedPosts(t, 0, 5000))
	input := b.Put("posts.jsonl", posts)
	for command, settings := range map[string]pipeline.Settings{"analyze": {}, "run": {State: t.TempDir()}} {
		var showing atomic.Pointer[func() run.Status]
		heard := make(chan run.Status, 100)
		b.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			heard <- (*showing.Load())()
			server.ServeHTTP(w, r)
		})
		runner := run.Runner{
			Progress: func(status func() run.Status) func() {
				showing.Store(&status)
				return func() { showing.Store(nil) }
			},
			Note: func(note string) {
				if showing.Load() != nil {
					t.Errorf("%q is printed over the progress", note)
				}
			},
		}
		_, err := runner.Do(t.Context(), run.Request{Command: command, Inputs: []string{input}, Outputs: []string{b.Address("out.tsv")}, Settings: settings})
		close(heard)
		totals := map[string]int64{}
		for status := range heard {
			totals[status.Stage] = status.Total
		}
		_, listed := totals["listing"]
		_, wrote := totals["writing"]
		if err != nil || !listed || !wrote || totals["reading"] != int64(len(posts)) || showing.Load() != nil {
			t.Errorf("%s: %v: %v", command, totals, err)
		}
	}
}
