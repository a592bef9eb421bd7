package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"wordburst/internal/live"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/sink/tabular"
	"wordburst/source"
)

type handlers struct{ Watcher }

func (h handlers) health(w http.ResponseWriter, _ *http.Request) {
	if trouble := h.Status().Trouble; trouble != "" {
		writeError(w, http.StatusServiceUnavailable, trouble)
		return
	}
	writeJSON(w, http.StatusOK, map[string]bool{"ok": true})
}

func (h handlers) status(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, struct {
		live.Status
		Now    time.Time `json:"now"`
		Window float64   `json:"window_seconds"`
	}{h.Status(), time.Now().UTC(), h.Config().Lane.Window.Seconds()})
}

// A heading says which result an answer is from.
type heading struct {
	AsOf      time.Time `json:"as_of"`
	PostsRead int64     `json:"posts_read"`
	PostsUsed int64     `json:"posts_used"`
	Words     uint64    `json:"words"`
	Distinct  int       `json:"distinct"`
	// Lanes says, in a group, which lanes are stale or missing.
	Lanes []source.StreamStatus `json:"lanes,omitempty"`
}

func headingOf(r *live.Result) heading {
	return heading{r.Time.UTC(), r.Counts.PostsRead, r.Counts.PostsUsed, r.Summary.Length, r.Summary.Distinct, r.Lanes}
}

func (h handlers) words(w http.ResponseWriter, r *http.Request) {
	q, err := parseQuery(r.URL.Query())
	if err != nil {
		writeError(w, http.StatusBadRequest, err.Error())
		return
	}
	result := h.Latest()
	q.prefix = asCounted(q.prefix, result)
	rows := q.choose(result.Rows)
	writeJSON(w, http.StatusOK, struct {
		heading
		Total int               `json:"total"`
		Rows  []json.RawMessage `json:"rows"`
	}{headingOf(result), len(rows), encodeRows(q.page(rows))})
}

// A bin holds the gaps up to an edge and above the one before.
type bin struct {
	Edge  uint64 `json:"edge"`
	Count uint64 `json:"count"`
}

func (h handlers) word(w http.ResponseWriter, r *http.Request) {
	result := h.Latest()
	word := asCounted(r.PathValue("word"), result)
	i := slices.IndexFunc(result.Rows, func(row fit.Row) bool { return row.Text == word })
	if i < 0 {
		writeError(w, http.StatusNotFound, "the table has no row for this word; see --min-count")
		return
	}
	gaps := []bin{}
	for _, b := range result.Rows[i].Gaps {
		gaps = append(gaps, bin{recur.Edges[b.Index], b.Count})
	}
	writeJSON(w, http.StatusOK, struct {
		heading
		Row  json.RawMessage `json:"row"`
		Gaps []bin           `json:"gaps"`
	}{headingOf(result), encodeRows(result.Rows[i : i+1])[0], gaps})
}

// asCounted reads a name as the posts are read, so that "Pierre’s" finds "pierre's".
func asCounted(name string, r *live.Result) string {
	if words := r.Summary.Settings.Rules.Words([]byte(name)); len(words) == 1 {
		return words[0]
	}
	return name
}

func encodeRows(rows []fit.Row) []json.RawMessage {
	table, encoded := fit.Table(rows), make([]json.RawMessage, len(rows))
	for i := range encoded {
		encoded[i] = tabular.AppendJSON(nil, table, i)
	}
	return encoded
}

func writeError(w http.ResponseWriter, code int, message string) {
	writeJSON(w, code, map[string]string{"error": message})
}

func writeJSON(w http.ResponseWriter, code int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(value) // only a client that has gone can fail it
}

// writeUnlessHeld answers 304 to a page that has this very value.
func writeUnlessHeld(w http.ResponseWriter, r *http.Request, value any) {
	body, err := json.Marshal(value)
	if err != nil {
		writeError(w, http.StatusInternalServerError, err.Error())
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, xxhash.Sum64(body)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}
