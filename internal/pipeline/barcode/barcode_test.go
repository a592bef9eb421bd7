package barcode_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"wordburst/internal/pipeline/barcode"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/study"
	"wordburst/pipeline/token"
	"wordburst/pipeline/track"
)

type recounter struct {
	study.Recounter
	text *track.Text
}

func (r recounter) Text() *track.Text { return r.text }

// studyOf has one row, of a word at some positions. It replays seven words at a time.
func studyOf(length uint64, positions []uint64, passages ...track.Passage) *study.Study {
	dictionary := token.NewDictionary()
	ids := slices.Repeat([]uint32{dictionary.ID([]byte("other"))}, int(length))
	for _, position := range positions {
		ids[position-1] = dictionary.ID([]byte("word"))
	}
	text := &track.Text{Dictionary: dictionary, Passages: slices.All(passages), Size: track.Size{Words: length, Posts: len(passages)}, Replay: func(_ context.Context, visit func([]uint32)) error {
		for piece := range slices.Chunk(ids, 7) {
			visit(piece)
		}
		return nil
	}}
	summary := &recur.Summary{Length: length, Settings: recur.Settings{Collation: string(collate.ByThread)}}
	s := study.New(summary, recounter{text: text}, fit.Selection{}, study.Options{})
	s.Rows = []fit.Row{{Word: &recur.Word{Text: "word", Count: uint64(len(positions))}}}
	return s
}

func TestLevels(t *testing.T) {
	pairs, err := barcode.Of(t.Context(), studyOf(100, []uint64{1, 20, 41, 42, 43, 44, 45, 100}), 10)
	if want := (barcode.Code{2, 2, 0, 0, 8, 0, 0, 0, 0, 2}); err != nil || !slices.Equal(pairs[0].Real, want) {
		t.Errorf("got %v, %v; want %v", pairs, err, want)
	}
}

func TestShufflingEvensOutABurst(t *testing.T) {
	var burst []uint64
	for position := range uint64(10000) {
		burst = append(burst, position+1)
	}
	// A third of the full level, rounded up.
	if pairs, err := barcode.Of(t.Context(), studyOf(1e6, burst), 5); err != nil || !slices.Equal(pairs[0].Shuffled, barcode.Code{3, 3, 3, 3, 3}) {
		t.Errorf("got %v, %v", pairs, err)
	}
}

func TestAMisdatedPostDoesNotStretchTheRuler(t *testing.T) {
	var passages []track.Passage
	for i := range 50 { // one a month, from January 2001
		date := time.Date(2001, time.Month(i), 1, 0, 0, 0, 0, time.UTC)
		passages = append(passages, track.Passage{End: uint64(10 * (i + 1)), Post: &collate.Post{Thread: uint32(i), Time: date.UnixMilli()}})
	}
	passages[0].Post.Time, passages[49].Post.Time = 0, time.Date(2036, 2, 7, 0, 0, 0, 0, time.UTC).UnixMilli()
	if got := barcode.RulerOf(studyOf(500, nil, passages...)).Labels; !slices.Equal(got, []string{"2001-01", "2001-12", "2002-12", "2004-01", "2004-12"}) {
		t.Errorf("got %q", got)
	}
}
