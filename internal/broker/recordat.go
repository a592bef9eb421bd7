package broker

import "context"

// oneBatch is a limit that a broker exceeds by just the first stored batch.
const oneBatch = 1

// RecordAt returns the committed record at an offset, or nil if there is none, as after
// retention or compaction. An offset that the partition has not reached gives [ErrBeyondEnd].
func (t *Topic) RecordAt(ctx context.Context, partition int, offset int64) (*Record, error) {
	batch, err := retry(ctx, t, 0, func(ctx context.Context) (Fetched, error) {
		batch, err := t.fetch(ctx, partition, offset, 0, oneBatch)
		if err == nil && batch.End <= offset {
			err = t.explainMissing(ctx, partition, offset+1)
		}
		return batch, err
	})
	if err != nil && Loss(err) == nil {
		return nil, err
	} else if len(batch.Records) == 0 || batch.Records[0].Offset != offset {
		return nil, nil
	}
	return &batch.Records[0], nil
}
