package track

import (
	"wordburst/pipeline/collate"
	"wordburst/source"
)

// A Citation leads back to a word's first use in a post, and holds none of the post's text.
type Citation struct {
	source.Place
	Content collate.Key // tells the post from another that has taken its place
	Time    int64
	Word    string
}
