package live

import "wordburst/pipeline/fit"

// FitOptions are those by which its results' rows are fitted.
func (w *Watcher) FitOptions() fit.Options { return w.config.Fit }
