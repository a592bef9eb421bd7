package api

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"wordburst/internal/pipeline/burst"
	"wordburst/internal/sink/report"
)

// events serves the dashboard's list of bursts, and what a chosen one shows.
type events struct {
	Watcher
	excerpts bool
	reading  sync.Mutex // so that no number of pages can load the input much
}

func (h *events) list(w http.ResponseWriter, r *http.Request) {
	var list *report.Bursts
	if found := h.Bursts(); found != nil {
		list = report.ListBursts(found, report.EventsOf(found, h.Config().Selection.Except))
	}
	writeUnlessHeld(w, r, list)
}

func (h *events) detail(w http.ResponseWriter, r *http.Request) {
	var all []burst.Event
	if found := h.Bursts(); found != nil {
		all = report.EventsOf(found, h.Config().Selection.Except)
	}
	i := slices.IndexFunc(all, func(e burst.Event) bool { return slices.Contains(report.IDsOf(e), r.PathValue("id")) })
	if i < 0 {
		writeError(w, http.StatusNotFound, "no such event is kept")
		return
	}
	detail := report.DetailOf(all[i])
	detail.Subjects, detail.Note = h.subjects(r.Context(), all[i])
	writeJSON(w, http.StatusOK, detail)
}

// subjects says why, if there are none.
func (h *events) subjects(ctx context.Context, e burst.Event) (subjects []burst.Subject, note string) {
	config := h.Config()
	quote := config.Quoter()
	switch {
	case !h.excerpts:
		return nil, "Other machines may reach this page, so it shows subjects and excerpts only if watch runs with --excerpts."
	case quote == nil:
		return nil, "A pipe cannot be read again, so there are no subjects or excerpts. A file, a folder or a topic can."
	case len(e[0].Sample) == 0:
		return nil, "An earlier release found this event, and did not keep where its posts are."
	}
	h.reading.Lock()
	defer h.reading.Unlock()
	all, err := quote.Subjects(ctx, e)
	switch {
	case err != nil:
		config.Log.Warn("the posts of an event could not be read again", "error", err)
		return all[0], "Some of its posts could not be read again; the log of watch says why."
	case len(all[0]) == 0:
		return nil, "Its posts are no longer where they were read."
	}
	return all[0], ""
}
