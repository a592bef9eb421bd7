package track

// A Line is a use as it was written, with what stands beside it in its line.
type Line struct {
	Position         uint64
	Left, Use, Right string
	File             string
	// Offset is that of the use, after decompression. If the file holds the text
	// encoded, as mail may in base64, it is that of the post, and Exact is not set.
	Offset int64
	Exact  bool

	Time            int64  // as in a post; only these are of archives alone
	Author, Subject string // as written
}
