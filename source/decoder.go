package source

import "io"

// A Decoder reads files that cannot simply be cut at separators, since their start or end
// says how the rest is to be read. It turns one into running text, or records of a [Format].
type Decoder struct {
	// Name is the decoder's name in --input-format, and Title what a message calls its files.
	Name, Title string
	// Sniff is as in [Format], but the head is UTF-8.
	Sniff func(head []byte) bool
	// Decode learns what a document holds, or returns a [Refusal]. It is called when the file is
	// listed and again when it is read, so it leaves all reading but that of the head to its result.
	Decode func(*Document) (Decoded, error)
	// Seeks marks a decoder that needs [Document.Whole].
	Seeks bool
}

// A Document is a file after decompression.
type Document struct {
	Name string
	// Reader gives the content as UTF-8, without a byte-order mark.
	io.Reader
	// Head returns about n bytes of what Reader will give, and whether that is all. It is valid until the next call.
	Head func(n int) (head []byte, whole bool)
	// Whole gives the content as it is stored. It may be called once, instead of reading.
	Whole func() (*io.SectionReader, error)

	Posts       Options
	Annotations Annotations
}

// Annotations say what is counted of annotated text.
type Annotations struct {
	Layer    string // "form" or empty, "lemma" or "lemma+pos"
	KeepCase bool
}

// Decoded is what a [Decoder] makes of a document.
type Decoded struct {
	// Reader gives the records or the text, after Skip bytes that hold neither.
	io.Reader
	Skip int
	// Format is nil for running text. Formats of one name must read alike.
	Format Format
	// Verbatim promises that Reader gives the document as it is.
	Verbatim bool
	// Tokenised is as in [Record].
	Tokenised bool
	// Guessed marks posts whose text was found by its looks, as it may be in an export's list of users.
	Guessed bool
	// Appendable promises that while the format's name stays, adding to the file only adds records.
	Appendable bool
}

// A Refusal says what a file is and then, after a colon, how to read it. In a folder, the file is skipped.
type Refusal string

func (r Refusal) Error() string { return string(r) }
