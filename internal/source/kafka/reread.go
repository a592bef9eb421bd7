package kafka

import (
	"context"
	"strconv"

	"wordburst/source"
)

// Reread implements [source.Rereader]. A place's part is its partition's number.
func (f *Feed) Reread(ctx context.Context, places []source.Place, visit func(source.Place, *source.Record)) error {
	for _, place := range places {
		partition, err := strconv.Atoi(place.Part)
		if err != nil {
			return err
		}
		record, err := f.Topic.RecordAt(ctx, partition, place.Offset)
		if err != nil {
			return err
		} else if record != nil {
			visit(place, new(f.Converter.Convert(partition, *record)))
		}
	}
	return nil
}
