package token

// AppendIDs appends the numbers of n words, which next lends one by one. It is
// faster than [Dictionary.ID] for each.
func (d *Dictionary) AppendIDs(ids []uint32, n int, next func() []byte) []uint32 {
	var list wordList
	for ; n > 0; n -= groupSize {
		list.reset()
		for range min(n, groupSize) {
			list.add(next())
		}
		ids = d.appendIDs(ids, &list)
	}
	return ids
}
