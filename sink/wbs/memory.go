package wbs

import (
	"cmp"
	"io"

	"github.com/dustin/go-humanize"

	"wordburst/internal/spill"
	"wordburst/pipeline/recur"
)

// wordBytes is about what a word takes in memory: once in the summary that it is read into, and once more in a join or a table.
const wordBytes = 512

// ReadWithin is [Read] for a stream whose compression is already removed. It refuses words that do not fit in memory beside those of a joiner.
func ReadWithin(from io.Reader, minCount uint64, memory int64, beside *Joiner) (File, error) {
	var words int64
	for _, part := range beside.parts {
		words += int64(len(part.Words))
	}
	fits := func() error {
		return spill.Require(memory, 100, "holding "+humanize.Comma(words)+" words of summaries", words*wordBytes)
	}
	full := false
	f, err := read(kind.ReadDecompressed, from, func(w *recur.Word) bool {
		if w.Count < minCount {
			return false
		}
		words++
		full = full || words%1024 == 0 && fits() != nil // it reads on, to say how much is needed
		return !full
	})
	if err := cmp.Or(err, fits()); err != nil {
		return File{}, err
	}
	return f, nil
}
