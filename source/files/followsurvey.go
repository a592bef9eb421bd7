package files

import (
	"cmp"
	"context"
	"math"
	"slices"

	"wordburst/source"
	"wordburst/source/text"
)

// survey looks at the heads of new files. It settles the folder's main kind, as a listing
// does, and orders the files by their first posts' times, since names such as 2024-April and
// 2024-August would send the clock back and forth. A Maildir's names are in order
// already, and files with no date go last.
func (f *Follower) survey(ctx context.Context, entries []entry) {
	var found []*File
	times, parsers := map[string]int64{}, map[string]source.Parser{}
	for _, e := range entries {
		if e.delivered {
			f.main = Posts
			continue
		}
		file, head := f.peek(ctx, e)
		found, times[e.name] = append(found, file), firstTime(file, head, parsers)
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(times[a.name], times[b.name]) })
	if len(entries) > 0 {
		f.settleKind(found)
	}
}

// settleKind weighs the new files against those that are being read as plain lines.
func (f *Follower) settleKind(found []*File) {
	for name, p := range f.positions {
		if f.main == Posts || p.Format != text.Lines.Name() {
			f.main = Posts
			return
		}
		found = append(found, &File{Name: name, Kind: Text, Size: p.Offset})
	}
	found = slices.DeleteFunc(found, func(file *File) bool { return file.Kind == Summary || file.empty })
	f.hasData = f.hasData || slices.ContainsFunc(found, (*File).isData)
	if f.main != Posts {
		f.main = mainKind(found)
	}
}

// peek leaves any error to the read that follows.
func (f *Follower) peek(ctx context.Context, e entry) (*File, []byte) {
	var head []byte
	if file, err := f.open(ctx, e); err == nil {
		head, _ = readAt(file, 0, min(e.size, source.HeadSize))
		file.Close()
	}
	return f.recognise(e.path, e.size, head, e.decoding), head
}

func firstTime(file *File, head []byte, parsers map[string]source.Parser) int64 {
	const undated = math.MaxInt64
	if file.Format == nil || file.empty {
		return undated
	}
	name := file.Format.Name()
	if parsers[name] == nil {
		parsers[name] = file.Format.NewParser(source.Options{})
	}
	var post source.Post
	head = head[min(int(file.Start), len(head)):]
	if len(head) == 0 || !parsers[name].Parse(head[:file.Format.Cut(head, true)], &post) || post.Time == source.NoTime {
		return undated
	}
	return post.Time
}
