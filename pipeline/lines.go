package pipeline

import (
	"context"
	"errors"
	"io"
	"slices"
	"sort"
	"sync/atomic"

	"wordburst/internal/pipeline/concordance"
	"wordburst/pipeline/token"
	"wordburst/pipeline/track"
	"wordburst/source"
)

// ErrChanged says that a second reading did not give what the first did.
var ErrChanged = errors.New("the input changed after it was counted, so its lines cannot be found: try again")

// Lines returns the line of each of some uses of one word, or one phrase of so many words. The positions
// ascend. src gives the corpus's records once more, and is read only as far as the last of them.
func (c *Corpus) Lines(ctx context.Context, src source.Source, positions []uint64, words int) ([]track.Line, error) {
	lines := make([]track.Line, len(positions))
	for i, position := range positions {
		lines[i] = track.Line{Position: position, Time: source.NoTime}
	}
	wanted, unfound := c.passagesOf(lines)
	stitcher, number := stitcher{rules: c.options.Rules}, 0
	produce := func(ctx context.Context, job *lineJob) error {
		if unfound.Load() == 0 {
			return io.EOF
		} else if err := src.Next(ctx, &job.Batch); err != nil {
			return err
		} else if !c.HasPosts() {
			stitcher.stitch(&job.textJob)
		}
		job.first, number = number, number+len(job.Records)
		return nil
	}
	newWorker := func() func(*lineJob) error {
		q := newQuoter(c, words)
		return func(job *lineJob) error { return q.quoteBatch(ctx, job, wanted) }
	}
	consume := func(job *lineJob) error {
		for _, found := range job.found {
			if !found.passage.done {
				found.passage.done = true
				copy(found.passage.lines, found.lines)
				unfound.Add(-1)
			}
		}
		return nil
	}
	if err := inOrder(ctx, c.options.Workers, produce, newWorker, consume); err != nil {
		return nil, err
	} else if unfound.Load() > 0 {
		return nil, ErrChanged
	}
	return lines, nil
}

// A recordName is a post's file and offset or, in running text, only the record's number.
type recordName struct {
	file   string
	offset int64
}

// A wantedPassage is one that holds some of the uses.
type wantedPassage struct {
	track.Passage
	start int64 // in the spool
	words int
	lines []track.Line
	done  bool
}

func (c *Corpus) passagesOf(lines []track.Line) (wanted map[recordName][]*wantedPassage, count *atomic.Int64) {
	wanted, count = map[recordName][]*wantedPassage{}, new(atomic.Int64)
	for i, p := range c.passages() {
		n := sort.Search(len(lines), func(j int) bool { return lines[j].Position > p.End })
		if n == 0 {
			continue
		}
		w, name := &wantedPassage{Passage: p, lines: lines[:n]}, recordName{offset: int64(i)}
		if p.Post != nil {
			w.start, w.words, name = p.Post.Start, int(p.Post.Words), recordName{p.File, p.Post.Offset}
		} else {
			w.start, w.words = c.text.kept[i].start, c.text.kept[i].words
		}
		wanted[name], lines = append(wanted[name], w), lines[n:]
		count.Add(1)
	}
	return wanted, count
}

type lineJob struct {
	textJob
	first int // the number of its first record
	found []foundLines
}

type foundLines struct {
	passage *wantedPassage
	lines   []track.Line
}

// A quoter is one worker of [Corpus.Lines].
type quoter struct {
	corpus   *Corpus
	length   int // of the phrase
	reader   *PostReader
	locator  concordance.Locator
	verbatim func() *token.Tokenizer
	counted  *replay
	written  []uint32
}

func newQuoter(c *Corpus, length int) *quoter {
	reader := NewPostReader(c.Dictionary, c.options)
	return &quoter{
		corpus: c, length: length, reader: reader, verbatim: verbatimTokenizer(c.Dictionary),
		counted: c.spool.replay(false, func(Passage) error { return nil }),
	}
}

func (q *quoter) quoteBatch(ctx context.Context, job *lineJob, wanted map[recordName][]*wantedPassage) error {
	job.found = nil
	for i := range job.Records {
		record := &job.Records[i]
		name := recordName{offset: int64(job.first + i)}
		if q.corpus.HasPosts() {
			name = recordName{record.File, record.Offset}
		}
		for _, passage := range wanted[name] {
			if err := q.counted.play(ctx, passage.start, passage.words); err != nil {
				return err
			} else if lines := q.quote(record, passage); lines != nil {
				job.found = append(job.found, foundLines{passage, lines})
			}
		}
	}
	return nil
}

// quote returns nil if the record is not the one that was counted.
func (q *quoter) quote(record *source.Record, passage *wantedPassage) []track.Line {
	text, about := record.Data, track.Line{File: record.File, Offset: record.Offset, Time: source.NoTime}
	if post := &q.reader.post; passage.Post != nil {
		if !q.reader.seek(record, passage.Post.Content) {
			return nil
		}
		text, about.Time, about.Author, about.Subject = post.Text, passage.Post.Time, string(post.Author), string(post.Subject)
	}
	q.locator.Rules, q.locator.Tokenizer = q.corpus.options.Rules, q.reader.tokenizer
	if record.Tokenised {
		q.locator.Rules, q.locator.Tokenizer = verbatimRules, q.verbatim()
	}
	q.written = q.locator.Tokenizer.Append(q.written[:0], text)
	q.corpus.lemmas.Apply(q.corpus.Dictionary, q.written)
	if passage.Post == nil && !slices.Equal(q.written, q.counted.IDs) {
		return nil
	}
	lines, from := slices.Repeat([]track.Line{about}, len(passage.lines)), 0
	for i, use := range q.spans(text, passage) {
		line := &lines[i]
		line.Left, line.Use, line.Right = concordance.Split(text, use)
		offset, exact := use.From, true
		if passage.Post != nil {
			offset, exact = concordance.Stored(record.Data, text, use, from)
		}
		line.Offset, line.Exact, from = line.Offset+int64(offset), exact && !record.Recoded, max(from, offset+use.To-use.From)
	}
	for i := range lines {
		lines[i].Position = passage.lines[i].Position
	}
	return lines
}

// spans returns the bytes of a passage's wanted uses, less any last ones that the text lacks.
func (q *quoter) spans(text []byte, passage *wantedPassage) []concordance.Span {
	indexes := make([]int, len(passage.lines))
	for i, line := range passage.lines {
		indexes[i] = passage.words - 1 - int(passage.End-line.Position)
	}
	indexes = slices.DeleteFunc(concordance.Align(q.counted.IDs, q.written, indexes), func(i int) bool { return i == concordance.Missing })
	spans := q.locator.Spans(text, indexes)
	if q.length > 1 {
		for i := range indexes {
			indexes[i] = min(indexes[i]+q.length, len(q.written)) - 1
		}
		for i, last := range q.locator.Spans(text, indexes) {
			spans[i].To = max(spans[i].To, last.To)
		}
	}
	return spans
}
