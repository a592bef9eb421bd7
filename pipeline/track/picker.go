package track

import (
	"context"
	"fmt"
	"slices"

	"wordburst/pipeline/recur"
)

// A picker finds the uses of some words.
type picker struct {
	slots  []uint32 // by id; 0 for other words
	wanted bool
	picked [stride]use
}

func newPicker(text *Text) *picker {
	return &picker{slots: make([]uint32, text.Dictionary.Words().Len())}
}

func (p *picker) want(text *Text, w *recur.Word, slot int) error {
	if _, isPhrase := text.phrases[w.Text]; isPhrase {
		return nil
	}
	id, found := text.Dictionary.Lookup(w.Text)
	if !found {
		return fmt.Errorf("%q is not a word of the text", w.Text)
	}
	p.slots[id], p.wanted = uint32(slot), true
	return nil
}

// replay gives visit the uses, with the position that their offsets count from.
func (p *picker) replay(ctx context.Context, text *Text, visit func(uses []use, first uint64)) error {
	if !p.wanted {
		return nil
	}
	first := uint64(1)
	return text.Replay(ctx, func(ids []uint32) {
		for part := range slices.Chunk(ids, stride) {
			visit(p.pick(part), first)
			first += uint64(len(part))
		}
	})
}

type use struct{ slot, offset uint32 }

// pick keeps the wanted words without a branch, which could not be predicted.
func (p *picker) pick(ids []uint32) []use {
	slots, n := p.slots, uint32(0)
	for offset, id := range ids {
		slot := slots[id]
		p.picked[n%stride] = use{slot, uint32(offset)}
		n += -slot >> 31
	}
	return p.picked[:n]
}
