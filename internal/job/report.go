package job

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"wordburst/internal/atomicfile"
	"wordburst/pipeline"
	"wordburst/source"
)

// ReportFile is the name of the last run's [Report] in the state folder.
const ReportFile = "last-run.json"

// A Status says how a run ended.
type Status string

// The statuses.
const (
	Analysed Status = "analysed"
	UpToDate Status = "up_to_date"
	Failed   Status = "failed"
)

// New is the change of an input that the cache did not hold.
const New source.Change = "new"

// A Report is the account of one run.
type Report struct {
	Started time.Time          `json:"started"`
	Status  Status             `json:"status"`
	Error   string             `json:"error,omitempty"`
	Notes   []string           `json:"notes,omitempty"`
	Seconds map[string]float64 `json:"seconds"`
	Counts  json.RawMessage    `json:"counts,omitempty"`
	Outputs []string           `json:"outputs"`
	Inputs  []*InputReport     `json:"inputs"`
	Gone    []string           `json:"gone,omitempty"`

	lapStart time.Time
}

// An InputReport says what a run did with one input.
type InputReport struct {
	Name   string        `json:"name"`
	Bytes  int64         `json:"bytes"`
	Change source.Change `json:"change"`
	// These are after decompression. ParsedFrom is nil if the cache held it all.
	ParsedFrom  *int64 `json:"parsed_from,omitempty"`
	ParsedBytes int64  `json:"parsed_bytes"`
}

func newReport(outputs []string) *Report {
	now := time.Now()
	return &Report{Started: now.UTC(), Seconds: map[string]float64{}, Outputs: outputs, lapStart: now}
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// lap gives a step the time since the last one ended.
func (r *Report) lap(step string) {
	now := time.Now()
	r.Seconds[step] += now.Sub(r.lapStart).Seconds()
	r.lapStart = now
}

func (r *Report) describe(inputs []*tracked) {
	r.Inputs = nil
	for _, in := range distinct(inputs) {
		r.Inputs = append(r.Inputs, &in.report)
	}
}

func counts(words int64, account *pipeline.Account) json.RawMessage {
	text, _ := json.Marshal(struct { // numbers and strings cannot fail
		Words int64 `json:"words,omitempty"`
		*pipeline.Account
	}{words, account})
	return text
}

func (r *Report) finish(err error) {
	r.Seconds["total"] = time.Since(r.Started).Seconds()
	if err != nil {
		r.Status, r.Error = Failed, err.Error()
	}
}

func (r *Report) store(ctx context.Context, state string) error {
	return atomicfile.WritePrivate(ctx, filepath.Join(state, ReportFile), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	})
}
