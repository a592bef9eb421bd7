// Package formats lists what an input is recognised as.
package formats

import (
	"wordburst/source"
	"wordburst/source/annotated"
	"wordburst/source/mail"
	"wordburst/source/markup"
	"wordburst/source/rows"
)

// Posts are tried in this order on each file.
var Posts = []source.Format{mail.Mbox, mail.Rnews, mail.Listserv, rows.JSONLines, mail.Message}

// Decoders are tried in this order on a file that is of none of them, or may be more than JSON Lines.
var Decoders = []*source.Decoder{
	rows.JSON, rows.Parquet, markup.WET, markup.Subtitles, rows.WhatsApp, annotated.CoNLLU,
	markup.HTML, markup.TEI, annotated.Vertical, rows.XML, rows.CSV, markup.EPUB,
}

// SummaryMagic starts a summary file, once it is decompressed.
const SummaryMagic = "wordburst summary\x00"

// Names returns the values of --input-format.
func Names() []string {
	names := []string{"auto", "text"}
	for _, format := range Posts {
		names = append(names, format.Name())
	}
	for _, decoder := range Decoders {
		names = append(names, decoder.Name)
	}
	return names
}
