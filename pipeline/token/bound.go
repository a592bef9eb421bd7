package token

import "math/bits"

// tableShare is the part of a run's memory that a dictionary's own table may take.
const tableShare = 8

// NewDictionaryWithin returns an empty dictionary that takes up to half of so many bytes of memory.
// The words that come after an eighth is full go to a temporary file, so close it after use, and check [Dictionary.Err].
func NewDictionaryWithin(memory int64) *Dictionary {
	d := NewDictionaryFor(int(min(usualWords, memory/tableShare/(2*tableBytes))))
	d.memory = memory
	return d
}

// tableBytes is what each slot of an index costs: itself, its share of the entries, and half an offset.
const tableBytes = 8 + entryBytes + 4

func (d *Dictionary) mayGrow(x *index) bool {
	return d.memory == 0 || int64(2*len(x.slots))*tableBytes <= d.memory/tableShare
}

// Overflows reports whether some words are in the temporary file. They are slow to read out of order.
func (d *Dictionary) Overflows() bool { return d.overflow.Load() != nil }

// MemoryToFit returns the memory within which the words so far would not overflow.
func (d *Dictionary) MemoryToFit() int64 {
	words := d.Words()
	_, text := words.BytesIn()
	slots := max(2*words.Len(), (text+words.Len()*entryHeader)/entryBytes)
	return tableShare * tableBytes << bits.Len(uint(slots))
}

// Err returns the reason why the ids and words given so far cannot be trusted: there were too many, or the temporary file failed.
func (d *Dictionary) Err() error {
	o := d.overflow.Load()
	if o == nil {
		return nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

// Close releases the temporary file, if there is one.
func (d *Dictionary) Close() {
	if o := d.overflow.Load(); o != nil {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.file.Close()
	}
}
