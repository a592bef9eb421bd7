package trend

import (
	"cmp"
	"context"
	"slices"

	"wordburst/pipeline/study"
	"wordburst/pipeline/track"
)

// A Course is the uses of some words over time.
type Course struct {
	Periods []Period
	Uses    [][]uint64 // by word, then by period
}

// Rate returns a word's uses per million words of a period.
func (c *Course) Rate(word, period int) float64 {
	return perMillion(c.Uses[word][period], c.Periods[period].Words)
}

// CourseOf follows a study's rows through years or, if those are too few to draw, months or days.
func CourseOf(ctx context.Context, s *study.Study) (*Course, error) {
	if err := s.Lacks("threads"); err != nil {
		return nil, err
	}
	if err := s.Text().RequireRoom(false); err != nil {
		return nil, err
	}
	c, drawn := drawable(s.Text())
	if len(drawn) < 2 {
		return nil, ErrNoPeriods
	}
	course := &Course{Periods: drawn, Uses: make([][]uint64, len(s.Rows))}
	parts, periods := track.Divide(s.Text(), c.periodOf)
	return course, study.EachTrack(ctx, s, func(tally *track.Tally, i int, t track.Track) {
		course.Uses[i] = make([]uint64, len(drawn))
		for _, share := range tally.Count(parts, t.Positions) {
			if period := periods[share.Part]; period != undated {
				at, found := slices.BinarySearchFunc(drawn, c.periods[period], func(a, b Period) int { return cmp.Compare(a.Start, b.Start) })
				if found {
					course.Uses[i][at] = uint64(share.Uses)
				}
			}
		}
	})
}

// drawable leaves out the periods with under a hundredth of the mean's words. A stray
// date makes such a one, and its rates would dwarf all others.
func drawable(text *track.Text) (c *calendar, periods []Period) {
	const enough = 6
	for _, unit := range []Unit{Year, Month, Day} {
		c = calendarOf(text, unit)
		var words uint64
		for _, p := range c.periods {
			words += p.Words
		}
		periods = slices.DeleteFunc(slices.Clone(c.periods), func(p Period) bool { return 100*p.Words*uint64(len(c.periods)) < words })
		if len(periods) >= enough {
			break
		}
	}
	return c, periods
}
