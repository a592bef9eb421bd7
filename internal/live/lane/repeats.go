package lane

import (
	"encoding/binary"

	"wordburst/internal/pipeline/repeat"
	"wordburst/internal/sealed"
	"wordburst/pipeline/token"
)

// historyWords is how many of the latest words a repeat is looked for in.
const historyWords = 2 << 20

// A history holds the latest posts as codes. Its finder's table follows from them: an
// entry for a post that is gone finds nothing, as an empty one would.
type history struct {
	posts  [][]repeat.Code // never changed, so snapshots share them
	first  uint32          // the number of posts[0]
	words  int
	finder *repeat.Finder

	codes   repeat.Codes // of the lane's dictionary
	anchors []repeat.Anchor
}

// dropRepeats takes out of a post's ids, in place, what stood in the history or earlier in the post.
func (h *history) dropRepeats(ids []uint32, dictionary *token.Dictionary) []uint32 {
	if len(ids) < repeat.Least {
		return ids
	}
	h.codes.Update(dictionary.Words())
	return repeat.Remove(ids, h.add(h.codes.Append(nil, ids), h.read))
}

func (h *history) add(post []repeat.Code, read repeat.History) []repeat.Span {
	if h.finder == nil {
		h.finder = repeat.NewFinder(historyWords)
	}
	h.anchors = repeat.AppendAnchors(h.anchors[:0], post)
	h.finder.Prefetch(h.anchors)
	spans := h.finder.Find(repeat.Floods(post), h.first+uint32(len(h.posts)), post, h.anchors, read)
	h.posts, h.words = append(h.posts, post), h.words+len(post)
	for h.words > historyWords {
		h.posts, h.first, h.words = h.posts[1:], h.first+1, h.words-len(h.posts[0])
	}
	return spans
}

func (h *history) read(number uint32, from, to int) []repeat.Code {
	if number-h.first >= uint32(len(h.posts)) {
		return nil
	}
	post := h.posts[number-h.first]
	return post[min(from, len(post)):min(to, len(post))]
}

func writeCodes(w *sealed.Writer, post []repeat.Code) {
	raw := make([]byte, 0, 2*len(post))
	for _, code := range post {
		raw = binary.LittleEndian.AppendUint16(raw, uint16(code))
	}
	w.Uint(uint64(len(raw)))
	w.Raw(raw)
}

func readCodes(r *sealed.Reader) []repeat.Code {
	raw := r.AppendText(nil, 2*historyWords)
	post := make([]repeat.Code, len(raw)/2)
	for i := range post {
		post[i] = repeat.Code(binary.LittleEndian.Uint16(raw[2*i:]))
	}
	return post
}
