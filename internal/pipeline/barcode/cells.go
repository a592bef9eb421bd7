package barcode

import (
	"context"

	"wordburst/pipeline/study"
	"wordburst/pipeline/track"
)

// usesByCell counts each row's uses in equal stretches of the text. Words take one replay, and only phrases their positions.
func usesByCell(ctx context.Context, s *study.Study, cells int) ([][]int, error) {
	text, length, uses := s.Text(), s.Summary.Length, make([][]int, len(s.Rows))
	slots := make([]uint32, text.Dictionary.Words().Len()) // by id: its row, from 1
	var phrases []string
	var phraseRows []int
	for i, row := range s.Rows {
		uses[i] = make([]int, cells)
		if id, isWord := text.Dictionary.Lookup(row.Text); isWord {
			slots[id] = uint32(1 + i)
		} else {
			phrases, phraseRows = append(phrases, row.Text), append(phraseRows, i)
		}
	}
	tally, cell, passed := make([]int, 1+len(s.Rows)), 0, uint64(0)
	err := text.Replay(ctx, func(ids []uint32) {
		for len(ids) > 0 {
			end := track.StretchEnd(length, cell, cells)
			n := min(uint64(len(ids)), end-passed)
			for _, id := range ids[:n] {
				tally[slots[id]]++
			}
			ids, passed = ids[n:], passed+n
			if passed == end {
				for i, n := range tally[1:] {
					uses[i][cell] = n
				}
				clear(tally)
				cell++
			}
		}
	})
	if err != nil || phrases == nil {
		return uses, err
	}
	return uses, study.EachTrack(ctx, s.Only(phrases...), func(_ *struct{}, i int, t track.Track) {
		for _, position := range t.Positions {
			uses[phraseRows[i]][(position-1)*uint64(cells)/length]++
		}
	})
}
