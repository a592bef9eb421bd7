package burst_test

import (
	"bytes"
	"fmt"
	"reflect"
	"testing"

	"wordburst/internal/pipeline/burst"
	"wordburst/internal/sealed"
	"wordburst/pipeline/collate"
)

func restored(t *testing.T, d *burst.Detector) (again *burst.Detector) {
	t.Helper()
	must(t, testKind.Read(bytes.NewReader(encoded(t, d.Snapshot())), func(r *sealed.Reader) { again = burst.Decode(r, defaults) }))
	return again
}

func TestAnAlertCountsUpTo1000AuthorsAndThreads(t *testing.T) {
	c := warmed()
	for range 400 { // a habit of its own, or so long a burst would teach its peers and close
		c.chat(c.random.IntN(20))
		c.say(c.anyone(), "quake")
	}
	for i := range 1100 {
		c.add(fmt.Sprint("witness", i), append(c.ids("quake"), c.words(8)...))
		c.posts[len(c.posts)-1].ThreadID = collate.Key(10_000 + i)
	}
	alerts := about("quake", restored(t, c.show(burst.New(defaults))).Report().Open)
	if len(alerts) != 1 || alerts[0].Posts <= 1000 || alerts[0].Authors != 1000 || alerts[0].Threads != 1000 {
		t.Errorf("raised %+v", alerts)
	}
}

func TestTheLatest5000To10000ClosedAlertsAreKept(t *testing.T) {
	bounded, unbounded := burst.New(defaults), burst.New(defaults)
	unbounded.KeepAll()
	var all []burst.Alert
	for _, step := range []struct{ closed, forgotten int }{{10_000, 0}, {10_001, 5000}, {15_000, 5000}, {15_001, 10_000}} {
		for len(all) < step.closed {
			a := burst.Alert{Key: fmt.Sprint(len(all)), Event: "0"}
			all = append(all, a)
			bounded.Remember(a)
			unbounded.Remember(a)
		}
		bounded = restored(t, bounded)
		if r := bounded.Report(); r.Forgotten != int64(step.forgotten) || !reflect.DeepEqual(r.Closed, all[step.forgotten:]) {
			t.Errorf("of %d, it keeps %d and has forgotten %d", step.closed, len(r.Closed), r.Forgotten)
		}
	}
	if kept := len(unbounded.Report().Closed); kept != 15_001 {
		t.Errorf("without the bound, it keeps %d", kept)
	}
}
