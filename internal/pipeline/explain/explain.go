// Package explain says why a word is bursty: where its uses gather, who wrote them, and in what company.
package explain

import (
	"cmp"
	"context"
	"slices"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/study"
	"wordburst/pipeline/track"
	"wordburst/source"
)

// How much is shown of a word, and of each stretch.
const (
	mostStretches = 5
	mostHolders   = 3
	mostLines     = 3
)

// A Stretch is some successive uses of a word.
type Stretch struct {
	Positions   []uint64
	Share       float64 // of all its uses
	Ratio       float64 // of its rate here to its usual rate
	First, Last int64   // the times of the earliest and latest post, or [source.NoTime]
	// These are of an archive.
	Posts, Threads, Authors Holders
	Companions              []string
	Lines                   []track.Line
}

// Holders are the posts, threads or authors that have a stretch's uses.
type Holders struct {
	Count int
	Top   []Holder // those with the most
}

// A Holder is known by its first use.
type Holder struct {
	Uses int
	track.Line
}

// A Quoter returns the lines of the uses at some positions, which ascend.
type Quoter func(ctx context.Context, positions []uint64) ([]track.Line, error)

// Positions returns those of the one word of a study.
func Positions(ctx context.Context, s *study.Study) (positions []uint64, err error) {
	err = study.EachTrack(ctx, s, func(_ *struct{}, _ int, t track.Track) { positions = slices.Clone(t.Positions) })
	return positions, err
}

// Stretches returns the whole text, then the strongest stretches of a study's one word. The summary must hold all words.
func Stretches(ctx context.Context, s *study.Study, quote Quoter) ([]Stretch, error) {
	positions, err := Positions(ctx, s)
	if err != nil {
		return nil, err
	}
	stretches := []Stretch{stretchOf(s.Text(), positions)}
	stretches[0].Share, stretches[0].Ratio = 1, 1
	for _, r := range strongest(positions, mostStretches) {
		stretch := stretchOf(s.Text(), positions[r.from:r.to])
		stretch.Share = float64(r.to-r.from) / float64(len(positions))
		stretch.Ratio = stretch.Share * float64(s.Summary.Length) / float64(positions[r.to-1]-positions[r.from]+1)
		stretches = append(stretches, stretch)
	}
	if err := addCompanions(ctx, s, s.Summary.Settings.Rules.Words([]byte(s.Rows[0].Text)), stretches); err != nil {
		return nil, err
	}
	return stretches, fillLines(ctx, stretches, quote)
}

// stretchOf leaves each line with only its position.
func stretchOf(text *track.Text, positions []uint64) Stretch {
	s := Stretch{Positions: positions, First: source.NoTime, Last: source.NoTime}
	n := min(mostLines, len(positions))
	for i := range n {
		s.Lines = append(s.Lines, track.Line{Position: positions[(2*i+1)*len(positions)/(2*n)]})
	}
	if !text.HasPosts() {
		return s
	}
	posts := text.PostsAt(positions)
	for i := range posts {
		if time := posts[i].Time; time != source.NoTime && (s.First == source.NoTime || time < s.First) {
			s.First = time
		}
		s.Last = max(s.Last, posts[i].Time)
	}
	s.Posts = holdersOf(positions, posts, func(p *collate.Post) collate.Key { return 1 + collate.Key(p.Rank) })
	s.Threads = holdersOf(positions, posts, func(p *collate.Post) collate.Key { return 1 + collate.Key(p.Thread) })
	s.Authors = holdersOf(positions, posts, func(p *collate.Post) collate.Key { return p.Author })
	return s
}

// holdersOf counts for nobody a use whose key is zero.
func holdersOf(positions []uint64, posts []*collate.Post, keyOf func(*collate.Post) collate.Key) Holders {
	type holding struct {
		uses  int
		first uint64
	}
	var all []holding
	index := map[collate.Key]int{}
	for i, post := range posts {
		key := keyOf(post)
		if key == 0 {
			continue
		} else if _, known := index[key]; !known {
			index[key], all = len(all), append(all, holding{first: positions[i]})
		}
		all[index[key]].uses++
	}
	slices.SortFunc(all, func(a, b holding) int { return cmp.Or(cmp.Compare(b.uses, a.uses), cmp.Compare(a.first, b.first)) })
	holders := Holders{Count: len(all)}
	for _, h := range all[:min(mostHolders, len(all))] {
		holders.Top = append(holders.Top, Holder{h.uses, track.Line{Position: h.first}})
	}
	return holders
}

// fillLines fills in all lines by one reading.
func fillLines(ctx context.Context, stretches []Stretch, quote Quoter) error {
	var blanks []*track.Line
	var positions []uint64
	for _, s := range stretches {
		for i := range s.Lines {
			blanks = append(blanks, &s.Lines[i])
		}
		for _, top := range [][]Holder{s.Posts.Top, s.Threads.Top, s.Authors.Top} {
			for i := range top {
				blanks = append(blanks, &top[i].Line)
			}
		}
	}
	for _, blank := range blanks {
		positions = append(positions, blank.Position)
	}
	slices.Sort(positions)
	positions = slices.Compact(positions)
	lines, err := quote(ctx, positions)
	if err != nil {
		return err
	}
	for _, blank := range blanks {
		i, _ := slices.BinarySearch(positions, blank.Position)
		*blank = lines[i]
	}
	return nil
}
