package source

// Digest is the reason for a record that only holds other posts.
const Digest Reason = "digest"

// A Bundler is a [Parser] some of whose records hold several posts.
type Bundler interface {
	// NextEnclosed overwrites post with the next one inside the record last parsed,
	// which was dropped as a [Digest]. It returns false when there is none.
	NextEnclosed(post *Post) bool
}

// NextEnclosed is [Bundler.NextEnclosed] for any parser.
func NextEnclosed(parser Parser, post *Post) bool {
	bundler, ok := parser.(Bundler)
	return ok && bundler.NextEnclosed(post)
}
