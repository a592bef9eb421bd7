package group

import "wordburst/pipeline/fit"

// FitOptions are those by which its results' rows are fitted.
func (m *Member) FitOptions() fit.Options { return m.config.Fit }
