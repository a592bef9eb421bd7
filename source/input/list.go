package input

import (
	"context"
	"path/filepath"
	"slices"

	"wordburst/internal/source/kafka"
	"wordburst/internal/topics"
	"wordburst/pipeline"
	"wordburst/source"
	"wordburst/source/files"
)

// A Listing says how a job lists its inputs, which it reads again and again.
type Listing struct {
	Memo   files.Memo             // of the last listing
	Ignore func(path string) bool // picks the job's own files
	// Mirrors is the folder that holds a copy of each topic, since a topic forgets.
	Mirrors string
	// Fetched hears of each topic whose copy is up to date.
	Fetched func(topic string, records int64)
}

// List is [Open] for a job. It opens no source, and gives the topics as a last set of files.
func List(ctx context.Context, names []string, settings pipeline.Settings, listing Listing) (*Input, error) {
	addresses, paths := topics.Split(names)
	in, err := newInput(settings)
	if err == nil {
		_, err = in.list(ctx, paths, len(addresses) > 0, listing.Memo, listing.Ignore)
	}
	if err == nil && len(addresses) > 0 {
		err = in.listMirrors(ctx, addresses, listing)
	}
	return in.orClose(err)
}

func (in *Input) listMirrors(ctx context.Context, addresses []string, listing Listing) error {
	var names, paths []string
	for _, address := range addresses {
		if topics.HoldsCheckpoints(address) {
			return pipeline.Usagef("a job cannot read a group's checkpoints: use analyze")
		}
		topic, err := in.openTopic(address, 0, nil)
		if err != nil {
			return err
		}
		name := topic.Address().Topic // not the brokers, which may change
		if slices.Contains(names, name) {
			return pipeline.Usagef("the job names two topics called %s: give each a job, and merge their summaries", name)
		}
		mirror, err := kafka.UpdateMirror(ctx, filepath.Join(listing.Mirrors, name), topic, in.topicOptions(nil))
		if err != nil {
			return err
		}
		listing.Fetched(topic.String(), mirror.Fetched)
		in.Offsets[topic.String()] = mirror.Ends
		names, paths = append(names, name), append(paths, mirror.Files...)
	}
	set, err := files.Open(ctx, paths, files.Options{Formats: []source.Format{kafka.Format(in.settings.InputFormat)}, Force: true, Memo: files.Memo{}})
	if err == nil {
		in.Sets, in.closers = append(in.Sets, set), append(in.closers, set.Close)
	}
	return err
}
