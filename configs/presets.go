// Package configs holds the presets that --config finds by name, and the mappings of known exports.
package configs

import "embed"

// Presets holds a file NAME.yaml for each preset.
//
//go:embed paper-*.yaml
var Presets embed.FS
