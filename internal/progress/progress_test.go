package progress

import "testing"

func TestTheInnermostStageShows(t *testing.T) {
	Begin(t.Context(), "untracked").End()
	ctx, tracker := Track(t.Context())
	outer := Count(ctx, "outer", Words, 10)
	first, second := Begin(ctx, "first"), Begin(ctx, "second")
	outer.Add(4)
	first.End()
	first.End()
	if got := tracker.Status(); got.Stage != "second" {
		t.Errorf("got %+v", got)
	}
	second.End()
	if got := tracker.Status(); got.Stage != "outer" || got.Done != 4 || got.Total != 10 {
		t.Errorf("got %+v", got)
	}
}
