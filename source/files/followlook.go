package files

import "time"

// A look is what was found when a file was last read to its end.
type look struct {
	entry
	since   time.Time // when it took that size
	again   time.Time // unless zero, when its unfinished end may count as whole
	skipped bool
}

// isStale reports whether the file should be read again.
func (l look) isStale(now entry) bool {
	return l.hasChanged(now) || !l.again.IsZero() && time.Now().After(l.again)
}

func (l look) hasChanged(now entry) bool {
	return l.size != now.size || !l.modified.Equal(now.modified)
}

// grown returns when a file last grew. A time in the future is some other machine's.
func (f *Follower) grown(e entry) time.Time {
	if last := f.looked[e.name]; !last.hasChanged(e) {
		return last.since
	} else if now := time.Now(); e.modified.After(now) {
		return now
	}
	return e.modified
}

func (f *Follower) quiet(e entry) time.Duration {
	if e.delivered || e.complete {
		return forever
	}
	return e.listed.Sub(f.grown(e))
}

// finish notes that a file is read to its end, and is to be read again once it has
// been quiet for the first of the pauses that has not passed.
func (f *Follower) finish(e entry, pauses ...time.Duration) {
	l := look{entry: e, since: f.grown(e)}
	for _, pause := range pauses {
		if pause != forever && pause > f.quiet(e) && l.again.IsZero() {
			l.again = l.since.Add(pause)
		}
	}
	f.looked[e.name] = l
	f.refused.Delete(e.path)
}

func (f *Follower) skip(e entry, reason string) {
	if !f.looked[e.name].skipped {
		log := f.Log.Info
		if !e.neighbour && e.size > mostNotes || e.fault != nil {
			log = f.Log.Warn
		}
		log("skipping a file", "file", e.path, "reason", reason)
	}
	f.looked[e.name] = look{entry: e, since: f.grown(e), skipped: true}
	if !e.neighbour {
		f.refused.Store(e.path, reason)
	}
}

// isSettling reports whether a record is about to count as whole.
func (f *Follower) isSettling() bool {
	for _, l := range f.looked {
		if !l.again.IsZero() && l.again.Sub(l.since) <= settleTime {
			return true
		}
	}
	return false
}

func (f *Follower) noteUnfinished() {
	for _, l := range f.looked {
		if left := f.unread(l.entry); left > 0 && !l.skipped {
			f.Log.Warn("a file's last record looks half-written, and is left for a later run; "+
				"a line needs its newline, and a message in a mailbox its blank line", "file", l.path, "bytes", left)
		}
	}
}
