// Package formats lists what an input is recognised as.
package formats

import (
	"wordburst/source"
	"wordburst/source/jsonl"
	"wordburst/source/mail"
)

// Posts are tried in this order on each file.
var Posts = []source.Format{mail.Mbox, mail.Rnews, jsonl.Format, mail.Message}

// SummaryMagic starts a summary file, once it is decompressed.
const SummaryMagic = "wordburst summary\x00"

// Names returns the values of --input-format.
func Names() []string {
	names := []string{"auto", "text"}
	for _, format := range Posts {
		names = append(names, format.Name())
	}
	return names
}
