package token

// A Tokenizer gives the words that its [Rules] give, as numbers in a [Dictionary].
// It cuts text into stretches at the characters that always end a run, and asks
// the rules only about stretches that are not in its cache.
// It is not safe for concurrent use: give each goroutine its own.
type Tokenizer struct {
	// Undecodable counts the runs dropped because they held U+FFFD or invalid UTF-8.
	Undecodable int
	// MarkStops sets the bit [Stop] in the ids of the uses that come before punctuation.
	MarkStops bool

	filter     *filter // nil but under the standard rules
	splitter   *splitter
	dictionary *Dictionary
	cache      cache
	scanner    scanner
	padded     [blockBytes + 2*overread]byte

	// These hold one group of stretches.
	keys     [groupSize]entry
	outcomes [groupSize]outcome
	missed   [groupSize]uint16
	misses   []miss
	words    wordList
	wordIDs  []uint32
}

// NewTokenizer returns a tokenizer that adds the words it meets to dictionary.
func NewTokenizer(rules Rules, dictionary *Dictionary) *Tokenizer {
	available := availableKernels()
	t := &Tokenizer{
		splitter:   newSplitter(rules),
		dictionary: dictionary,
		cache:      newCache(),
		scanner:    scanner{alphabet: newAlphabet(rules), kernels: available[len(available)-1]},
	}
	if rules.isStandard() {
		t.filter = newFilter(t.scanner.kernels)
	}
	return t
}

// Append appends the words of text to ids. The end of text ends a run.
func (t *Tokenizer) Append(ids []uint32, text []byte) []uint32 {
	return t.AppendPieces(ids, text, []Piece{{End: len(text)}})
}

// A Piece is one of several texts that lie end to end. All but the last end in a space and a line break.
type Piece struct {
	End                int
	Words, Undecodable int // these are added to
}

// AppendPieces is faster than [Tokenizer.Append] for each of many short texts.
func (t *Tokenizer) AppendPieces(ids []uint32, text []byte, pieces []Piece) []uint32 {
	if t.filter != nil {
		text = t.filter.apply(text)
	}
	words, undecodable := len(ids), t.Undecodable
	// credit gives what has been found since its last call to the first piece.
	credit := func() {
		pieces[0].Words += len(ids) - words
		pieces[0].Undecodable += t.Undecodable - undecodable
		words, undecodable = len(ids), t.Undecodable
	}
	moveTo := func(place int) {
		for ; pieces[0].End <= place; pieces = pieces[1:] {
			credit()
		}
	}
	for at := 0; at < len(text); {
		block, masks := firstBlock(text[at:], &t.padded)
		starts, ends := t.scanner.scan(block, masks)
		for i := 0; i < len(ends); {
			n := min(len(ends), i+groupSize)
			outcomes := t.lookUp(block, starts[i:n], ends[i:n])
			if t.MarkStops && !t.splitter.Whitespace {
				markStops(outcomes, text[at:], ends[i:n])
			}
			for i < n {
				moveTo(at + int(starts[i]))
				inPiece := countBelow(starts[i:n], pieces[0].End-at)
				ids, outcomes, i = t.appendOutcomes(ids, outcomes[:inPiece]), outcomes[inPiece:], i+inPiece
			}
		}
		switch {
		case len(starts) == len(ends):
			at += 64 * masks
		case len(ends) > 0 || starts[0] > 0:
			at += int(starts[len(ends)])
		default: // one stretch fills the block
			moveTo(at)
			ids, at = t.appendLong(ids, text, at)
		}
	}
	if len(pieces) > 0 {
		credit()
	}
	return ids
}

// countBelow counts the sorted places below a limit, by a search with no branch to mispredict.
func countBelow(places []uint16, limit int) (n int) {
	if int(places[len(places)-1]) < limit {
		return len(places)
	}
	for step := groupSize / 2; step > 0; step /= 2 {
		n += step & ((int(places[min(n+step, len(places))-1]) - limit) >> 63)
	}
	return n
}

func (t *Tokenizer) appendLong(ids []uint32, text []byte, start int) (_ []uint32, end int) {
	for end = start; end < len(text) && t.scanner.inStretch[text[end]] != 0; {
		end++
	}
	t.Undecodable += t.splitter.split(text[start:end], func(word []byte) { ids = append(ids, t.dictionary.ID(word)) })
	return ids, end
}

// firstBlock returns the start of text in memory that the kernels may overread.
func firstBlock(text []byte, padded *[blockBytes + 2*overread]byte) (block []byte, masks int) {
	if len(text) >= blockBytes+overread {
		return text, blockMasks
	}
	n := copy(padded[:], text)
	masks = min(n/64+1, blockMasks)
	for i := n; i < 64*masks+2; i++ {
		padded[i] = ' '
	}
	return padded[:], masks
}
