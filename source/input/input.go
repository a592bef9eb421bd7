// Package input opens what a user names: files, folders, standard input, s3:// and https:// addresses, and kafka:// topics.
// Every command chooses and reads its inputs here, so all go by the same rules.
package input

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"wordburst/internal/objects"
	"wordburst/internal/source/formats"
	"wordburst/internal/source/kafka"
	"wordburst/internal/topics"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/sink/wbs"
	"wordburst/source"
	"wordburst/source/files"
)

// An Input is a source, a feed or stored summaries. Close it after use.
type Input struct {
	// Source is the text or the posts. It is nil for summaries, and from [Follow] and [List].
	Source source.Source
	// Feed is set by [Follow], and Name is what a checkpoint knows it by.
	Feed source.Feed
	Name string
	// Sets are the files that were found.
	Sets []*files.Set
	// Offsets holds, by the address of each topic, every partition's first offset that is not read.
	Offsets map[string][]int64
	// Lanes are those of a group, once its summary has been read.
	Lanes []source.StreamStatus

	settings  pipeline.Settings
	summaries func(ctx context.Context, minCount uint64) (wbs.File, error)
	topics    []*kafka.Source
	closers   []func()
}

func newInput(settings pipeline.Settings) (*Input, error) {
	err := settings.Complete(nil)
	return &Input{settings: settings, Offsets: map[string][]int64{}}, err
}

// orClose returns the input, unless opening it failed.
func (in *Input) orClose(err error) (*Input, error) {
	if err != nil {
		in.Close()
		return nil, err
	}
	return in, nil
}

// Open finds and recognises some inputs, which must be of one kind. It refuses settings
// that can do nothing for that kind.
func Open(ctx context.Context, names []string, settings pipeline.Settings) (*Input, error) {
	in, err := newInput(settings)
	if err == nil {
		err = in.open(ctx, names)
	}
	return in.orClose(err)
}

// CheckNames refuses inputs that cannot be read together, whatever they hold.
func CheckNames(names []string) error {
	if len(names) == 0 {
		return pipeline.Usagef("no input: name a file, folder or topic, or - for standard input")
	} else if i := slices.Index(names, "-"); i >= 0 && slices.Contains(names[i+1:], "-") {
		return pipeline.Usagef("standard input can be named only once")
	}
	return nil
}

func (in *Input) open(ctx context.Context, names []string) error {
	if err := CheckNames(names); err != nil {
		return err
	} else if slices.ContainsFunc(names, topics.HoldsCheckpoints) {
		return in.openCheckpoints(names)
	}
	addresses, paths := topics.Split(names)
	set, err := in.list(ctx, paths, len(addresses) > 0, nil, nil)
	if err != nil || in.HasSummaries() {
		return err
	}
	reader := set.Source(set.Files...)
	in.Source, in.closers = reader, append(in.closers, reader.Close)
	for _, address := range addresses {
		if err := in.addTopic(ctx, address); err != nil {
			return err
		}
	}
	return nil
}

// list finds the files of some paths, less those to ignore. Only a job has a memo.
func (in *Input) list(ctx context.Context, paths []string, withTopics bool, memo files.Memo, ignore func(string) bool) (*files.Set, error) {
	options, err := in.fileOptions()
	if err != nil {
		return nil, err
	}
	options.Memo, options.Ignore = memo, ignore
	set, err := files.Open(objects.WithStore(ctx, in.settings.S3Metadata), paths, options)
	if errors.Is(err, files.ErrMixedKinds) {
		return nil, pipeline.AsUsage(err)
	} else if err != nil {
		return nil, err
	}
	in.Sets, in.closers = append(in.Sets, set), append(in.closers, set.Close)
	plain := slices.IndexFunc(set.Files, isUncut)
	switch {
	case withTopics && len(options.Decoders) > 0:
		return nil, pipeline.Usagef("--input-format %s is for files, and an input is a topic", in.settings.InputFormat)
	case len(paths) == 0:
		return set, in.settings.Refuse("is for files, and the input is a topic", pipeline.StageFiles, pipeline.StageText)
	case len(set.Files) == 0:
		return set, nil
	case withTopics && set.Kind() != files.Posts:
		return nil, pipeline.Usagef("%w: %s is %s and a topic holds posts; leave one out", files.ErrMixedKinds, set.Files[0].Name, set.Kind())
	case set.Kind() == files.Text && in.settings.Layer != "form" && plain >= 0:
		return nil, pipeline.Usagef("--layer needs CoNLL-U or vertical text, and %s is neither", set.Files[plain].Name)
	case set.Kind() == files.Summary:
		in.summaries = func(ctx context.Context, minCount uint64) (wbs.File, error) {
			return joinSummaries(ctx, set, minCount, cmp.Or(int64(in.settings.Memory), pipeline.DefaultMemory))
		}
	}
	return set, in.refuseIdle(set.Kind(), set.Files[0].Name)
}

// refuseIdle refuses the settings that can do nothing for an input of some kind.
func (in *Input) refuseIdle(kind files.Kind, name string) error {
	switch s := in.settings; kind {
	case files.Summary:
		return s.Refuse("needs the text, which a summary does not hold", pipeline.StageDecode, pipeline.StageLossy, pipeline.StageText, pipeline.StageSelect, pipeline.StageShuffle)
	case files.Posts:
		return s.Refuse("is for running text, and "+name+" holds posts", pipeline.StageText)
	default:
		if s.Collation == collate.RandomWords { // the one order that text can take
			s.Given = maps.Clone(s.Given)
			delete(s.Given, "Collation")
		}
		return s.Refuse("needs an archive of posts, and "+name+" is running text", pipeline.StageSelect, pipeline.StageClean, pipeline.StageThread, pipeline.StageCollate)
	}
}

func (in *Input) fileOptions() (options files.Options, err error) {
	s := &in.settings
	for _, pattern := range slices.Concat(s.Include, s.Exclude) {
		if _, err := path.Match(pattern, ""); err != nil {
			return options, pipeline.Usagef("%q: %w", pattern, err)
		}
	}
	if !slices.Contains(formats.Names(), s.InputFormat) {
		return options, pipeline.Usagef("--input-format must be one of %s, not %q", strings.Join(formats.Names(), ","), s.InputFormat)
	}
	options = files.Options{Lossy: s.Lossy, Include: s.Include, Exclude: s.Exclude, Memory: int64(s.Memory), Force: s.InputFormat != "auto"}
	if options.Force {
		options.Formats = slices.DeleteFunc(slices.Clone(formats.Posts), func(f source.Format) bool { return f.Name() != s.InputFormat })
		options.Decoders = slices.DeleteFunc(slices.Clone(formats.Decoders), func(d *source.Decoder) bool { return d.Name != s.InputFormat })
	}
	reading, err := s.Options()
	options.Encoding, options.Posts = reading.Posts.Encoding, reading.Posts
	options.Annotations = source.Annotations{Layer: s.Layer, KeepCase: s.KeepCase}
	return options, err
}

// IsTokenised reports whether the input is all annotated text, whose words were cut before.
func (in *Input) IsTokenised() bool {
	return len(in.Sets) == 1 && len(in.Sets[0].Files) > 0 && !slices.ContainsFunc(in.Sets[0].Files, isUncut)
}

func isUncut(f *files.File) bool { return !f.Tokenised }

// Skipped returns the files that were found in a folder or container, and are not read.
func (in *Input) Skipped() (skipped []files.Skipped) {
	if follower, ok := in.Feed.(*files.Follower); ok {
		return follower.Skipped()
	}
	for _, set := range in.Sets {
		skipped = append(skipped, set.Skipped...)
	}
	return skipped
}

// Progress tells how many stored bytes have been read, and how many there are, or -1.
// It may be called while the input is being read.
func (in *Input) Progress() (done, total int64) {
	if len(in.Sets) > 0 {
		done, total = in.Sets[0].Progress()
	}
	for _, topic := range in.topics {
		read, _ := topic.Progress()
		done, total = done+read, -1
	}
	return done, total
}

// Close releases the input's files and connections.
func (in *Input) Close() {
	for _, closer := range slices.Backward(in.closers) {
		closer()
	}
}
