package configs

import "embed"

// Exports holds the mappings of the exports that are recognised with no flag.
//
//go:embed exports/*.yaml
var Exports embed.FS
