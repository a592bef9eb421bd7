package run

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"wordburst/pipeline"
	"wordburst/source"
	"wordburst/source/files"
)

// noteRead says what was read, and what was left out.
func (t *task) noteRead(s *stats) {
	t.noteSkipped(s.Skipped)
	for _, l := range s.Lanes {
		if l.State != source.Current || l.Lag > 0 {
			t.notef("The lane of partition %s is %s: the table lacks its last %s.", l.Name, l.State, plural(l.Lag, "offset"))
		}
	}
	if s.PostAccount != nil {
		t.notePosts(s)
	} else if s.UndecodableWords > 0 {
		t.notef("Dropped %s that did not decode or held U+FFFD (see --encoding).", plural(s.UndecodableWords, "word"))
	}
	t.notef("%s, %s distinct.", plural(s.Words, "word"), humanize.Comma(int64(s.Distinct)))
}

func (t *task) notePosts(s *stats) {
	t.notef("%s read; %s used, in %s.", plural(s.PostsRead, "post"), humanize.Comma(s.PostsUsed), plural(s.Threads, "thread"))
	t.noteDropped(s.Dropped)
	if s.RepeatedWords+s.CodeWords > 0 {
		t.notef("Left out %s as repeats (see --repeats) and %s as code (see --code).", plural(s.RepeatedWords, "word"), humanize.Comma(s.CodeWords))
	}
	t.noteAll(describeSome(s.Outliers, func(o pipeline.Outlier) string {
		return fmt.Sprintf("Dropped the outlying thread %s (%s, %s).", o.Thread, plural(o.Posts, "post"), plural(o.Words, "word"))
	}))
	if s.UndecodablePosts > 0 {
		t.notef("Text that did not decode cost %s in %s; name its charset with --encoding.",
			plural(s.UndecodableWords, "word"), plural(s.UndecodablePosts, "post"))
	}
	if s.UndatedPosts > 0 {
		t.notef("Placed first, for lack of a readable time: %s.", plural(s.UndatedPosts, "post"))
	}
}

func (t *task) noteSkipped(skipped []files.Skipped) {
	t.noteAll(describeSome(skipped, describeSkipped))
}

func describeSkipped(s files.Skipped) string {
	return fmt.Sprintf("Skipped %s (%s).", s.File, s.Reason)
}

const mostListed = 10

func listSome(names []string) string { return strings.Join(names[:min(len(names), mostListed)], ", ") }

func (t *task) noteAll(lines []string) {
	for _, line := range lines {
		t.notef("%s", line)
	}
}

func describeSome[T any](items []T, describe func(T) string) (lines []string) {
	for _, item := range items[:min(len(items), mostListed)] {
		lines = append(lines, describe(item))
	}
	if len(items) > mostListed {
		lines = append(lines, fmt.Sprintf("… and %d more, which --stats lists.", len(items)-mostListed))
	}
	return lines
}

func (t *task) noteDropped(dropped map[source.Reason]int64) {
	if len(dropped) > 0 {
		t.notef("Dropped: %s.", describeDropped(dropped))
	}
}

func describeDropped(dropped map[source.Reason]int64) string {
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(dropped)) {
		parts = append(parts, humanize.Comma(dropped[reason])+" "+string(reason))
	}
	return strings.Join(parts, ", ")
}

func plural[N int | int64 | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

func (t *task) whyNoWords(c *corpus) error {
	t.noteSkipped(c.input.Skipped())
	stats := c.account
	switch {
	case stats.PostAccount != nil && stats.PostsUsed == 0 && stats.PostsRead > 0:
		return fmt.Errorf("no words: every post was dropped (%s)%s", describeDropped(stats.Dropped), wayOut(stats.Dropped))
	case stats.PostAccount != nil && stats.PostsRead == 0:
		return errors.New("no words: the input holds no posts")
	case stats.UndecodableWords > 0:
		return errors.New("no words: none could be decoded; name the encoding with --encoding")
	case stats.PostAccount != nil:
		return errors.New("no words: the posts hold nothing but quotes, code, attachments or the like; see --quotes keep and --code keep")
	case len(c.input.Skipped()) > 0:
		return errors.New("no words in the files that were read; --include reads skipped ones")
	}
	return errors.New("no words: the input is empty, or holds only what the rules drop (see --numbers); if it has no spaces, as Thai has few, " + segmentFirst)
}

func wayOut(dropped map[source.Reason]int64) string {
	switch {
	case dropped[source.ShortThread] > 0:
		return "; --min-posts 1 keeps posts with no replies"
	case dropped[source.NotSelected] > 0 || dropped[source.OutsideDates] > 0:
		return "; check --where, --since and --until"
	case dropped[source.Malformed] > 0:
		return "; for JSON, name the text's field with --field text=PATH"
	}
	return ""
}
