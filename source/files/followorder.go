package files

import (
	"cmp"
	"math"
	"os"
	"slices"

	"wordburst/source"
)

// sortByFirstPost orders new files by their first posts' times, since names such as
// 2024-April and 2024-August would send the clock back and forth. A Maildir's names
// are in order already, and files with no date go last.
func (f *Follower) sortByFirstPost(entries []entry) {
	if len(entries) < 2 {
		return
	}
	times, parsers := map[string]int64{}, map[string]source.Parser{}
	for _, e := range entries {
		if !e.delivered {
			times[e.name] = f.firstTime(e, parsers)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(times[a.name], times[b.name]) })
}

// firstTime leaves any error to the read that follows.
func (f *Follower) firstTime(e entry, parsers map[string]source.Parser) int64 {
	const undated = math.MaxInt64
	file, err := os.Open(e.path)
	if err != nil {
		return undated
	}
	defer file.Close()
	head, _ := readAt(file, 0, min(e.size, source.HeadSize))
	format, err := f.growingFormat(e.path, head, forever)
	if err != nil {
		return undated
	} else if parsers[format.Name()] == nil {
		parsers[format.Name()] = format.NewParser(source.Options{})
	}
	var post source.Post
	if !parsers[format.Name()].Parse(head[:format.Cut(head, true)], &post) || post.Time == source.NoTime {
		return undated
	}
	return post.Time
}
