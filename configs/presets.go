// Package configs holds the presets that --config finds by name.
package configs

import "embed"

// Presets holds a file NAME.yaml for each preset.
//
//go:embed paper-*.yaml
var Presets embed.FS
