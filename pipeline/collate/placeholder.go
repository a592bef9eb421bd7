package collate

// Forums write these as the parent of a thread's first post. Taken for an absent
// post, one would join all threads.
var zeroKey, minusOneKey = KeyOf([]byte("0")), KeyOf([]byte("-1"))

// IsPlaceholder reports whether a parent means "none", unless some post has it as its id.
func (k Key) IsPlaceholder() bool { return k == zeroKey || k == minusOneKey }

// DropPlaceholder takes from the post a sole parent that means "none".
func (p *Post) DropPlaceholder(isPost func(Key) bool) {
	if len(p.Parents) == 1 && p.Parents[0].IsPlaceholder() && !isPost(p.Parents[0]) {
		p.Parents = nil
	}
}
