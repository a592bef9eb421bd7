package collate

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
)

// A Codec turns posts into records for a temporary file, and back. It is for one goroutine.
type Codec struct {
	files *fileNames
	file  int // the latest to be written

	origins map[uint64]*Origin // by hash, so that most posts share theirs
	parents []Key
}

type fileNames struct {
	names   []string
	numbers map[string]int
}

// Clone returns a codec for another goroutine. Neither may then meet a new file.
func (c *Codec) Clone() *Codec { return &Codec{files: c.files} }

func (c *Codec) numberOf(file string) int {
	if f := c.files; c.file >= len(f.names) || f.names[c.file] != file {
		number, known := f.numbers[file]
		if !known {
			number = len(f.names)
			f.numbers[file], f.names = number, append(f.names, file)
		}
		c.file = number
	}
	return c.file
}

func (p *Post) flags() [5]*bool {
	return [...]*bool{&p.Unthreaded, &p.Stamped, &p.Mail, &p.Ranked, &p.Counted}
}

func (p *Post) keys() [3]*Key { return [...]*Key{&p.ThreadID, &p.Subject, &p.Author} }

func (p *Post) counts() [7]*uint32 {
	return [...]*uint32{&p.Words, &p.Thread, &p.Rank, &p.Undecodable, &p.Code, &p.Repeated, &p.Tie}
}

// Append appends a post's record. It starts with a bit for each flag, and for each key and count that is not zero.
func (c *Codec) Append(to []byte, p *Post) []byte {
	le, start, present, bit := binary.LittleEndian, len(to), uint16(0), uint16(1)
	to = le.AppendUint64(le.AppendUint64(append(to, 0, 0), uint64(p.Time)), uint64(p.Content))
	for _, flag := range p.flags() {
		if *flag {
			present |= bit
		}
		bit <<= 1
	}
	for _, key := range p.keys() {
		if *key != 0 {
			to, present = le.AppendUint64(to, uint64(*key)), present|bit
		}
		bit <<= 1
	}
	for _, count := range p.counts() {
		if *count != 0 {
			to, present = le.AppendUint32(to, *count), present|bit
		}
		bit <<= 1
	}
	le.PutUint16(to[start:], present)
	for _, n := range [...]int64{p.Start, p.Offset, int64(c.numberOf(p.Origin.File)), int64(len(p.Origin.Group)), int64(len(p.ID)), int64(len(p.Parents))} {
		to = binary.AppendUvarint(to, uint64(n))
	}
	to = append(append(to, p.Origin.Group...), p.ID...)
	for _, parent := range p.Parents {
		to = le.AppendUint64(to, uint64(parent))
	}
	return to
}

// Decode overwrites p with the post of a record. It keeps none of the record's bytes.
func (c *Codec) Decode(data []byte, p *Post) {
	file, lengths, rest := decodeNumbers(data, p)
	group, id, parents := lengths[0], lengths[1], int(lengths[2])
	p.Origin, p.ID = c.origin(file, rest[:group]), string(rest[group:][:id])
	if len(c.parents) < parents {
		c.parents = make([]Key, max(parents, 64))
	}
	p.Parents, c.parents, rest = c.parents[:parents:parents], c.parents[parents:], rest[group+id:]
	for i := range p.Parents {
		p.Parents[i] = Key(binary.LittleEndian.Uint64(rest[8*i:]))
	}
}

// DecodeBrief is [Codec.Decode] without the id, parents and group, and so makes no garbage.
func (c *Codec) DecodeBrief(data []byte, p *Post) {
	file, _, _ := decodeNumbers(data, p)
	p.Origin, p.ID, p.Parents = c.origin(file, nil), "", nil
}

// decodeNumbers returns the lengths of the group, the id and the parents, which are the rest.
func decodeNumbers(data []byte, p *Post) (file uint64, lengths [3]uint64, rest []byte) {
	le := binary.LittleEndian
	present := le.Uint16(data)
	p.Time, p.Content, data = int64(le.Uint64(data[2:])), Key(le.Uint64(data[10:])), data[18:]
	for _, flag := range p.flags() {
		*flag, present = present&1 != 0, present>>1
	}
	for _, key := range p.keys() {
		*key = 0
		if present&1 != 0 {
			*key, data = Key(le.Uint64(data)), data[8:]
		}
		present >>= 1
	}
	for _, count := range p.counts() {
		*count = 0
		if present&1 != 0 {
			*count, data = le.Uint32(data), data[4:]
		}
		present >>= 1
	}
	var numbers [6]uint64
	for i := range numbers {
		n, size := binary.Uvarint(data)
		numbers[i], data = n, data[size:]
	}
	p.Start, p.Offset = int64(numbers[0]), int64(numbers[1])
	return numbers[2], [3]uint64(numbers[3:]), data
}

func (c *Codec) origin(file uint64, group []byte) *Origin {
	const most = 32 << 10
	key := xxhash.Sum64(group) + file
	known := c.origins[key]
	if known == nil {
		if c.origins == nil || len(c.origins) == most {
			c.origins = map[uint64]*Origin{}
		}
		known = &Origin{c.files.names[file], string(group)}
		c.origins[key] = known
	}
	return known
}
