package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"

	"wordburst/internal/spill"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// uses are some words of a text, in order.
type uses struct {
	ids       []uint32 // marked
	positions []uint64
	barrier   uint64 // no gap that ends at one of them starts at or before this position
}

// A useList gives visit all the uses of some words, which it may overwrite.
type useList func(ctx context.Context, visit func(uses)) error

// allUses is the [useList] of the whole text.
func (c *Corpus) allUses(ctx context.Context, visit func(uses)) error {
	var batch uses
	var length uint64
	var thread uint32
	return c.replayWords(ctx, func(p Passage) error {
		if c.options.Collation == collate.IntraThread && p.Post != nil && p.Post.Thread != thread {
			thread, batch.barrier = p.Post.Thread, length
		}
		batch.ids, batch.positions = p.IDs, batch.positions[:0]
		for range p.IDs {
			length++
			batch.positions = append(batch.positions, length)
		}
		visit(batch)
		return nil
	})
}

// countEachUse returns, in order, the records of the chosen words. It suits few uses, or scattered ones.
func (c *Corpus) countEachUse(ctx context.Context, all useList, list *shortlist, chosen choice) ([]recur.Word, error) {
	words := make([]recur.Word, len(chosen.ids))
	err := all(ctx, func(u uses) {
		for i, marked := range list.renumber(u.ids[:0], u.ids) {
			if number := marked &^ token.Stop; number != unlisted {
				words[number-1].AddUse(u.positions[i], u.barrier, marked != number)
			}
		}
	})
	spellings, kept := list.dictionary.Words(), words[:0]
	for i, w := range words {
		if c.omitSums {
			w.OmitSums()
		}
		if chosen.keeps(chosen.ids[i], w.Count) {
			w.Text = string(spellings.At(uint32(i + 1)))
			kept = append(kept, w)
		}
	}
	recur.SortWords(kept)
	return kept, err
}

// useBytes follow the word in the record of a use: its position and mark, and its barrier.
const useBytes = 16

// restOf returns the [recur.Summary.Rest] of a choice, which sorts the uses of the other words on disk.
func (c *Corpus) restOf(ctx context.Context, all useList, chosen choice) func(func(*recur.Word)) error {
	if !chosen.partial {
		return nil
	}
	return func(visit func(*recur.Word)) error {
		budget := &spill.Budget{Memory: c.options.Memory}
		defer budget.Close()
		sorter := budget.NewSorter(budget.Memory/8, func(a, b []byte) int { return bytes.Compare(a[:len(a)-useBytes], b[:len(b)-useBytes]) })
		if err := c.addUnchosen(ctx, all, chosen, sorter); err != nil {
			return err
		}
		var w recur.Word
		for _, record := range sorter.Sort().All() {
			text, use := record[:len(record)-useBytes], record[len(record)-useBytes:]
			if string(text) != w.Text {
				if w.Count > 0 {
					visit(&w)
				}
				w = recur.Word{Text: string(text), Gaps: w.Gaps[:0]}
			}
			position := binary.LittleEndian.Uint64(use)
			w.AddUse(position/2, binary.LittleEndian.Uint64(use[8:]), position%2 == 1)
		}
		if w.Count > 0 {
			visit(&w)
		}
		return cmp.Or(budget.Err(), c.Dictionary.Err(), ctx.Err())
	}
}

func (c *Corpus) addUnchosen(ctx context.Context, all useList, chosen choice, sorter *spill.Sorter) error {
	words, list := c.Dictionary.Words(), c.shortlistFor(chosen.ids, NoWords)
	var numbers []uint32
	var record []byte
	return all(ctx, func(u uses) {
		numbers = list.renumber(numbers[:0], u.ids)
		for i, marked := range u.ids {
			if numbers[i]&^token.Stop != unlisted {
				continue
			}
			var head [8]byte
			record = append(record[:0], words.At(marked&^token.Stop)...)
			copy(head[:], record)
			record = binary.LittleEndian.AppendUint64(record, 2*u.positions[i]+uint64(marked/token.Stop))
			record = binary.LittleEndian.AppendUint64(record, u.barrier)
			sorter.Add(binary.BigEndian.Uint64(head[:]), record)
		}
	})
}
