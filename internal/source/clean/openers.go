package clean

import "encoding/binary"

// openers holds the first bytes of every marker that [Cleaner.dropByOpener] looks for.
var openers = filterOf(notices, hostFooters, attachmentNotices, originalTitles, forwardTitles,
	originalOpeners, phrasesOf(nextPart, "begin", "content-"))

// A prefixFilter says in a few instructions that a line starts with none of its
// phrases, in any case. It sometimes says "maybe" in error.
type prefixFilter [1 << 13]bool

const prefixSize = 5

func filterOf(lists ...*phrases) *prefixFilter {
	var filter prefixFilter
	for _, p := range lists {
		for _, phrase := range p.list {
			filter[prefixSlot([]byte(phrase))] = true
		}
	}
	return &filter
}

func (f *prefixFilter) mayHave(text []byte) bool {
	return len(text) >= prefixSize && f[prefixSlot(text)]
}

func prefixSlot(text []byte) uint64 {
	key := uint64(binary.LittleEndian.Uint32(text))<<8 | uint64(text[4])
	return (key | 0x2020202020) * 0x9e3779b97f4a7c15 >> (64 - 13)
}
