package lane

import "wordburst/internal/pipeline/burst"

// TuneBursts changes when alerts are raised, and keeps what has been learnt of the
// words' habits. Zero settings end the search for bursts, and forget all about them.
func (l *Lane) TuneBursts(settings burst.Settings) {
	l.settings.Bursts = settings
	switch {
	case settings == burst.Settings{}:
		l.bursts = nil
	case l.bursts == nil:
		l.bursts = &judge{detector: burst.New(settings)}
		l.bursts.detector.Bound(l.settings.Vocabulary)
	default:
		l.bursts.caughtUp().Tune(settings)
	}
}

// Bursts is cheap. It returns nil if bursts are not looked for.
func (l *Lane) Bursts() *burst.Report {
	if l.bursts == nil {
		return nil
	}
	return l.bursts.caughtUp().Report()
}

// Bursts returns nil if bursts are not looked for.
func (s *Snapshot) Bursts() *burst.Report {
	if s.bursts == nil {
		return nil
	}
	return s.bursts.Report
}
