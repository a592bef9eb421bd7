package pipeline

import (
	"slices"
	"strings"

	"wordburst/internal/pipeline/code"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// A PostReader is one worker of [Parse].
type PostReader struct {
	options     Options
	tokenizer   *token.Tokenizer
	parsers     map[string]source.Parser
	parser      source.Parser // of the latest record
	post        source.Post
	origins     map[string]*collate.Origin // of the current file, by group
	file        string
	prose, code texts // of a batch's posts
	splitter    code.Splitter
	codeIDs     []uint32

	// Posts share small slabs, which spares the garbage collector two objects for each.
	parents []collate.Key
	ids     strings.Builder
}

// texts lie end to end, to be tokenised at once.
type texts struct {
	bytes  []byte
	pieces []token.Piece
}

func (t *texts) end() {
	t.bytes = append(t.bytes, " \n"...)
	t.pieces = append(t.pieces, token.Piece{End: len(t.bytes)})
}

func (t *texts) reset() { t.bytes, t.pieces = t.bytes[:0], t.pieces[:0] }

// NewPostReader returns a reader that adds the words it meets to dictionary.
func NewPostReader(dictionary *token.Dictionary, options Options) *PostReader {
	return &PostReader{
		options: options, tokenizer: token.NewTokenizer(options.Rules, dictionary),
		parsers: map[string]source.Parser{}, origins: map[string]*collate.Origin{},
	}
}

// Read overwrites parsed with the posts of records. It parses them all before it
// tokenises any, as each of the two fills the processor's caches.
func (r *PostReader) Read(records []source.Record, parsed *Parsed) {
	*parsed = Parsed{Posts: make([]collate.Post, 0, len(records)), IDs: parsed.IDs, Dropped: map[source.Reason]int64{}}
	for i := range records {
		for more := r.parse(&records[i]); more; more = r.nextEnclosed(&records[i]) {
			if r.post.Dropped != "" {
				parsed.Dropped[r.post.Dropped]++
				continue
			}
			parsed.Posts = append(parsed.Posts, r.record(&records[i]))
			r.keepText()
		}
	}
	parsed.IDs = r.tokenise(parsed.IDs, func(i int) *collate.Post { return &parsed.Posts[i] })
	if len(parsed.Posts) < len(records)/2 { // a selection from a dump must not hold the dump's memory
		parsed.Posts = slices.Clone(parsed.Posts)
	}
}

func (r *PostReader) keepText() {
	if r.options.Posts.KeepCode || r.post.Counted {
		r.prose.bytes = append(r.prose.bytes, r.post.Text...)
	} else {
		r.prose.bytes, r.code.bytes = r.splitter.Split(r.prose.bytes, r.code.bytes, r.post.Text)
	}
	r.code.bytes = append(r.code.bytes, r.post.Code...)
	r.prose.end()
	r.code.end()
}

// tokenise overwrites ids with the marked words of the kept texts, and tells each post where its own are.
func (r *PostReader) tokenise(ids []uint32, post func(i int) *collate.Post) []uint32 {
	r.tokenizer.MarkStops = true
	ids = r.tokenizer.AppendPieces(ids[:0], r.prose.bytes, r.prose.pieces)
	r.tokenizer.MarkStops = false
	r.codeIDs = r.tokenizer.AppendPieces(r.codeIDs[:0], r.code.bytes, r.code.pieces)
	start := 0
	for i, piece := range r.prose.pieces {
		p := post(i)
		p.Start, p.Words = int64(start), uint32(piece.Words)
		p.Undecodable, p.Code = uint32(piece.Undecodable), uint32(r.code.pieces[i].Words)
		start += piece.Words
	}
	r.prose.reset()
	r.code.reset()
	return ids
}

func (r *PostReader) parse(record *source.Record) (isPost bool) {
	if record.TooLarge {
		r.post.Dropped = source.TooLarge
		return true
	}
	parser := r.parsers[record.Format.Name()]
	if parser == nil {
		parser = record.Format.NewParser(r.options.Posts)
		r.parsers[record.Format.Name()] = parser
	}
	isPost, r.parser = parser.Parse(record.Data, &r.post), parser
	r.admit(record)
	return isPost
}

// nextEnclosed moves on to the next post of a digest.
func (r *PostReader) nextEnclosed(record *source.Record) bool {
	more := source.NextEnclosed(r.parser, &r.post)
	if more {
		r.admit(record)
	}
	return more
}

func (r *PostReader) admit(record *source.Record) {
	r.options.Qualify(&r.post, record.File)
	if r.post.Dropped == "" && !r.options.inDates(r.post.Time) {
		r.post.Dropped = source.OutsideDates
	}
}

func (r *PostReader) record(from *source.Record) collate.Post {
	p := &r.post
	parents := r.keepParents(p.Parents)
	return collate.Post{
		ID: r.keepID(p.ID), Parents: parents, ThreadID: collate.KeyOf(p.Thread), Unthreaded: p.Unthreaded,
		Subject: collate.SubjectKey(p.Subject), Author: collate.KeyOf(p.Author), Content: collate.ContentKey(p, parents),
		Time: p.Time, Stamped: p.Stamped, Mail: p.Mail, Ranked: p.Ranked, Counted: p.Counted, Tie: p.Tie, Origin: r.origin(from.File), Offset: from.Offset,
	}
}

const slabBytes = 4 << 10

func (r *PostReader) keepParents(ids [][]byte) []collate.Key {
	if len(r.parents) <= len(ids) {
		r.parents = make([]collate.Key, max(len(ids), slabBytes/8))
	}
	keys := r.parents[:len(ids):len(ids)]
	r.parents = r.parents[len(ids):]
	for i, id := range ids {
		keys[i] = collate.KeyOf(id)
	}
	return keys
}

func (r *PostReader) keepID(id []byte) string {
	if r.ids.Cap()-r.ids.Len() < len(id) {
		r.ids.Reset()
		r.ids.Grow(max(len(id), slabBytes))
	}
	r.ids.Write(id)
	return r.ids.String()[r.ids.Len()-len(id):]
}

func (r *PostReader) origin(file string) *collate.Origin {
	if file != r.file {
		r.file = file
		clear(r.origins)
	}
	var group []byte
	if field := r.options.Posts.Label; field != "" {
		group = labelOf(&r.post, field)
	} else if len(r.post.Groups) > 0 {
		group = r.post.Groups[0]
	}
	origin := r.origins[string(group)]
	if origin == nil {
		origin = &collate.Origin{File: file, Group: string(group)}
		r.origins[origin.Group] = origin
	}
	return origin
}
