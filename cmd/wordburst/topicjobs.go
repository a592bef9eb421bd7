package main

import (
	"context"
	"path/filepath"
	"slices"

	"wordburst/internal/job"
	"wordburst/internal/source/kafka"
	"wordburst/source"
	"wordburst/source/files"
)

// addTopics brings each topic's mirror up to date, and lists its files as inputs that grow.
func (c *runCommand) addTopics(ctx context.Context, in *input, listing job.Listing, addresses []string) (job.Listing, error) {
	if len(listing.Inputs) > 0 && listing.Kind != files.Posts {
		return listing, mixedWithTopic(listing.Inputs[0].Name(), listing.Kind)
	}
	paths, err := c.updateMirrors(ctx, addresses)
	if err != nil {
		return listing, err
	}
	set, err := files.Open(ctx, paths, files.Options{Formats: []source.Format{kafka.Format(c.InputFormat)}, Force: true, Memo: files.Memo{}})
	if err != nil {
		return listing, err
	}
	in.closers = append(in.closers, set.Close)
	mirrored, err := job.Files(set)
	listing.Inputs, listing.Kind = append(listing.Inputs, mirrored.Inputs...), files.Posts
	return listing, err
}

func (c *runCommand) updateMirrors(ctx context.Context, addresses []string) (paths []string, err error) {
	var names []string
	for _, address := range addresses {
		if namesLedger(address) {
			return nil, usagef("a job cannot read a group's checkpoints: use analyze")
		}
		topic, err := c.openTopic(address, 0, nil)
		if err != nil {
			return nil, err
		}
		defer topic.Close()
		name := topic.Address().Topic // not the brokers, which may change
		if slices.Contains(names, name) {
			return nil, usagef("the job names two topics called %s: give each a job, and merge their summaries", name)
		}
		mirror, err := kafka.UpdateMirror(ctx, filepath.Join(c.State, "topics", name), topic, c.topicOptions())
		if err != nil {
			return nil, err
		}
		notef("Fetched %s from %v.", plural(mirror.Fetched, "new record"), topic)
		c.recordEnds(topic.String(), mirror.Ends)
		names, paths = append(names, name), append(paths, mirror.Files...)
	}
	return paths, nil
}
