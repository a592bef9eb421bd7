package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"unicode/utf8"

	"wordburst/pipeline/token"
	"wordburst/source"
)

type textJob struct {
	source.Batch
	stitched    []byte
	ids         []uint32
	ends        []int // of each record's words in ids
	undecodable int
}

// tokeniseText tokenises running text in parallel, and gives consume its batches in order.
func tokeniseText(ctx context.Context, src source.Source, dictionary *token.Dictionary, options Options, markStops bool, consume func(*textJob) error) error {
	stitcher := stitcher{rules: options.Rules}
	produce := func(ctx context.Context, job *textJob) error {
		if err := src.Next(ctx, &job.Batch); err != nil {
			return err
		}
		stitcher.stitch(job)
		return nil
	}
	newWorker := func() func(*textJob) error {
		tokenizer := token.NewTokenizer(options.Rules, dictionary)
		tokenizer.MarkStops = markStops
		verbatim := verbatimTokenizer(dictionary)
		return func(job *textJob) error {
			return cmp.Or(job.tokenise(tokenizer, verbatim, options.Lossy), dictionary.Err())
		}
	}
	return inOrder(ctx, options.Workers, produce, newWorker, consume)
}

// verbatimRules are for records that are already tokenised.
var verbatimRules = token.Rules{Whitespace: true}

// verbatimTokenizer makes one at the first call, as few runs need it.
func verbatimTokenizer(dictionary *token.Dictionary) func() *token.Tokenizer {
	return sync.OnceValue(func() *token.Tokenizer { return token.NewTokenizer(verbatimRules, dictionary) })
}

func (c *Corpus) streamText(ctx context.Context, src source.Source, visit func(Passage) error) error {
	return tokeniseText(ctx, src, c.Dictionary, c.options, !c.omitSums, func(job *textJob) error {
		c.Account.UndecodableWords += int64(job.undecodable)
		c.lemmas.Apply(c.Dictionary, job.ids)
		start := 0
		for i, end := range job.ends {
			if err := visit(Passage{IDs: job.ids[start:end], File: job.Records[i].File}); err != nil {
				return err
			}
			start = end
		}
		return nil
	})
}

func (job *textJob) tokenise(usual *token.Tokenizer, verbatim func() *token.Tokenizer, lossy bool) error {
	job.ids, job.ends, job.undecodable = job.ids[:0], job.ends[:0], 0
	for _, record := range job.Records {
		tokenizer := usual
		if record.Tokenised {
			tokenizer = verbatim()
		}
		tokenizer.Undecodable = 0
		job.ids = tokenizer.Append(job.ids, record.Data)
		job.ends = append(job.ends, len(job.ids))
		job.undecodable += tokenizer.Undecodable
		if tokenizer.Undecodable > 0 && !lossy && !utf8.Valid(record.Data) { // U+FFFD itself is valid
			offset := record.Offset + int64(validPrefix(record.Data))
			return fmt.Errorf("%s: %w", record.File, &source.DecodeError{Encoding: "UTF-8", Offset: offset})
		}
	}
	return nil
}

func validPrefix(text []byte) (n int) {
	for {
		r, size := utf8.DecodeRune(text[n:])
		if r == utf8.RuneError && size <= 1 {
			return n
		}
		n += size
	}
}

// A stitcher moves the end of an unfinished record to the next one, so that each
// can be tokenised alone. Only a batch's last record can be unfinished.
type stitcher struct {
	rules token.Rules
	carry []byte
}

func (s *stitcher) stitch(job *textJob) {
	if first := &job.Records[0]; len(s.carry) > 0 {
		first.Offset -= int64(len(s.carry))
		first.Data = append(s.carry, first.Data...)
		s.carry, job.stitched = job.stitched[:0], first.Data // the buffers change owners
	}
	last := &job.Records[len(job.Records)-1]
	if !last.Unfinished {
		return
	}
	cut := s.rules.Cut(last.Data)
	if cut == 0 && len(job.Records) == 1 && len(job.stitched) > 0 && &job.stitched[0] == &last.Data[0] {
		s.carry, job.stitched, last.Data = job.stitched, s.carry, nil // without copying it all again
		return
	}
	s.carry, last.Data = append(s.carry[:0], last.Data[cut:]...), last.Data[:cut]
}
