package files

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"wordburst/source"
)

// Reread implements [source.Rereader]. It lists the files anew, since a Maildir's are renamed.
func (f *Follower) Reread(ctx context.Context, places []source.Place, visit func(source.Place, *source.Record)) error {
	offsets := map[string][]int64{}
	for _, place := range places {
		offsets[place.Part] = append(offsets[place.Part], place.Offset)
	}
	again := &Follower{Options: f.Options, Path: f.Path, Log: slog.New(slog.DiscardHandler), isFolder: isFolderOnDisk(f.Path), looked: map[string]look{}}
	defer again.release()
	entries, err := again.list()
	if err != nil {
		return err
	}
	entries, err = again.unpack(ctx, slices.DeleteFunc(entries, func(e entry) bool { return offsets[e.name] == nil }))
	for _, e := range entries {
		err = errors.Join(err, again.rereadEntry(ctx, e, offsets[e.name], visit))
	}
	return err
}

func (f *Follower) rereadEntry(ctx context.Context, e entry, offsets []int64, visit func(source.Place, *source.Record)) error {
	file, err := f.open(ctx, e)
	if err != nil {
		return err
	}
	defer file.Close()
	head, err := readAt(file, 0, min(e.size, source.HeadSize))
	if err != nil {
		return err
	}
	format, err := f.growingFormat(f.recognise(e.path, e.size, head, e.decoding), head, forever)
	if err != nil {
		return explainPath(e.path, err)
	}
	for _, offset := range offsets {
		records, _, err := f.readRecords(file, e, &cursor{file: &File{Name: e.path, Format: format}, offset: offset})
		if err != nil {
			return err
		} else if len(records) > 0 {
			visit(source.Place{Part: e.name, Offset: offset}, &records[0].Record)
		}
	}
	return nil
}
