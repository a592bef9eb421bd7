package kafka

import (
	"bytes"
	"slices"

	"wordburst/source"
)

type parser struct {
	format  format
	options source.Options
	parsers [len(kindFormats)]source.Parser
	id      []byte
	frame   frame         // of the latest record
	latest  source.Parser // that read its value, if any did
}

func (p *parser) Parse(record []byte, post *source.Post) bool {
	post.Reset()
	f, ok := parseFrame(record)
	p.frame, p.latest = f, nil
	switch {
	case !ok:
		post.Dropped = source.Malformed
	case f.holds == aTombstone:
		post.Dropped = Tombstone
	case f.holds == tooLargeAValue:
		post.Dropped = source.TooLarge
	default:
		p.readValue(f.value, post)
		p.place(post)
	}
	return true
}

// NextEnclosed implements [source.Bundler].
func (p *parser) NextEnclosed(post *source.Post) bool {
	more := source.NextEnclosed(p.latest, post)
	if more {
		p.place(post)
	}
	return more
}

func (p *parser) readValue(value []byte, post *source.Post) {
	k := p.format.of(value)
	if k == plainText {
		p.readPlain(value, post)
		return
	}
	if k == jsonPost {
		value = withoutSchemaID(value)
	}
	if p.parsers[k] == nil {
		p.parsers[k] = kindFormats[k].NewParser(p.options)
	}
	p.latest = p.parsers[k]
	if !p.latest.Parse(value, post) {
		post.Dropped = source.Malformed
	}
}

func (p *parser) readPlain(value []byte, post *source.Post) {
	var err error
	if p.options.Encoding != nil {
		value, err = p.options.Encoding.NewDecoder().Bytes(value)
	}
	post.Text, post.Unthreaded = value, true
	if err != nil || p.isBinary(value) {
		post.Dropped = source.Malformed
	} else if len(p.options.Where) > 0 { // it has no field to match
		post.Dropped = source.NotSelected
	}
}

// isBinary is lenient with what is said to be text, as chats colour theirs with control codes.
func (p *parser) isBinary(value []byte) bool {
	if p.format.forced == plainText {
		return bytes.IndexByte(value, 0) >= 0
	}
	return slices.ContainsFunc(value, func(b byte) bool { return b < '\t' || '\r' < b && b < ' ' && b != '\x1b' })
}

// place gives an undated post its record's time, which leaves its id alone to show a repeat.
// With no id either, it would be taken for a copy of any like it in that millisecond, so it gets its place as one.
func (p *parser) place(post *source.Post) {
	f := &p.frame
	post.Ranked = true // a topic is no file: a record that is sent again is a repeat
	if post.Time != source.NoTime || f.time == source.NoTime {
		return
	}
	post.Time, post.Stamped = f.time, len(post.ID) > 0
	if !post.Stamped {
		p.id = f.appendID(p.id[:0])
		post.ID = p.id
	}
}
