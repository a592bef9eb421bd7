package run

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"slices"
	"time"

	"wordburst/internal/atomicfile"
	"wordburst/internal/broker"
	"wordburst/internal/live"
	"wordburst/internal/live/api"
	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/deadletter"
	"wordburst/internal/live/lane"
	"wordburst/internal/source/kafka"
	"wordburst/internal/topics"
	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/fit"
	"wordburst/sink/tabular"
	"wordburst/source"
	"wordburst/source/input"
)

// TimeToStop is how long "watch" may take to checkpoint and write its outputs once its context has ended.
const TimeToStop = live.LastOutputTime + 15*time.Second

func (t *task) watch(ctx context.Context) error {
	if err := t.checkWatching(); err != nil {
		return err
	}
	t.begin(Watching)
	t.out.Log = slog.New(slog.NewTextHandler(os.Stderr, nil))
	if t.LogFormat == "json" {
		t.out.Log = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	if !broker.IsAddress(t.Inputs[0]) && t.From.Date.After(t.Since.Time) { // files cannot be sought by time
		t.Since = t.From.Date
	}
	in, err := input.Follow(t.Inputs[0], t.Settings, t.out.Log)
	if err != nil {
		return err
	}
	defer in.Close()
	config, err := t.configure(ctx, in, t.out.Log)
	if err != nil {
		return err
	} else if t.Group != "" {
		return t.joinGroup(ctx, config)
	}
	return t.watchAlone(ctx, config)
}

func (t *task) watchAlone(ctx context.Context, config live.Config) error {
	folder, err := checkpoint.OpenFolder(t.State)
	if err != nil {
		return err
	}
	defer folder.Close()
	config.Store = folder
	watcher, err := live.Open(ctx, config)
	if err != nil {
		return err
	}
	return t.serve(ctx, watcher, config.Log)
}

// A watcher is a lone one, or a member of a group.
type watcher interface {
	api.Watcher
	Run(context.Context) error
}

func (t *task) serve(ctx context.Context, w watcher, log *slog.Logger) error {
	if t.Listen != "" {
		stop, err := api.Serve(t.Listen, t.AllowHost, w, t.Excerpts, log)
		if err != nil {
			return err
		}
		defer stop()
	}
	return w.Run(ctx)
}

// configure settles all but the store, and finds what is wrong before any work is done.
func (t *task) configure(ctx context.Context, in *input.Input, log *slog.Logger) (config live.Config, err error) {
	config = live.Config{
		Feed: in.Feed, CheckpointEvery: t.CheckpointEvery.Duration, Fit: t.Fit(), AllWords: t.out.StoresSummary(),
		Identity:     checkpoint.Identity{Input: in.Name, Reading: t.Values(pipeline.StageFiles, pipeline.StageDecode, pipeline.StageSelect)},
		Publish:      func(ctx context.Context, r *live.Result) error { return t.deliverLive(ctx, in, r) },
		PublishEvery: t.Every.Duration, Log: log,
	}
	config.Lane, config.Server = t.laneSettings(), "the input"
	config.Archive, _ = in.Feed.(source.Rereader)
	if broker.IsAddress(t.Inputs[0]) {
		config.Server = "the Kafka broker"
	}
	t.boundLane(&config.Lane, 1)
	config.Divide = t.boundLane
	config.Inherit = func(config *live.Config, made lane.Settings) error {
		t.Inherit(made.Text)
		t.takeBounds(&config.Lane, made)
		return t.configureWords(config)
	}
	if err := cmp.Or(t.configureWords(&config), t.checkFiles(ctx)); err != nil {
		return config, err
	}
	config.Reject, err = t.openDeadLetters(ctx, log)
	if err != nil {
		return config, err
	}
	config.Lane.Bursts, config.Alerts, err = t.openAlerts(ctx, log, slices.Concat(t.Inputs, t.Outputs, []string{t.Words, t.ExcludeWords, t.DeadLetter, t.Stats})...)
	config.QuoteAlerts = t.Excerpts
	return config, err
}

func (t *task) configureWords(config *live.Config) (err error) {
	config.Reading, err = t.Options()
	if t.Export != "" { // what the file says matters, not where it is
		config.Identity.Reading["export"] = hashJSON(config.Reading.Posts.Exports)
	}
	if err == nil {
		config.Lane.Text = config.Reading.Settings(true)
		config.Selection, err = t.choice().selection(t.Rules())
	}
	return err
}

func (t *task) laneSettings() lane.Settings {
	return lane.Settings{
		Idle: t.ThreadIdle.Duration, Window: t.Window.Duration,
		OpenWords: t.OpenWords, Remember: t.Remember, Vocabulary: t.Vocabulary,
	}
}

func (t *task) deliverLive(ctx context.Context, in *input.Input, r *live.Result) error {
	if address, err := broker.ParseAddress(t.Inputs[0]); err == nil {
		t.offsets[address.String()] = kafka.Offsets(r.Positions)
	}
	t.sweepOutputs()
	in.Lanes, t.lanes, t.result.Skipped = r.Lanes, r.Lanes, in.Skipped()
	c := &corpus{input: in, account: r.Counts.Account()}
	for _, doubt := range t.doubts(c.account, r.Summary.Length, r.Dictionary) {
		t.out.Log.Warn(doubt)
	}
	return t.deliverTable(ctx, c, r.Summary, fit.Table(r.Rows), nil, func(page *tabular.Page) { page.ShowOverview(r.Rows) })
}

// sweepOutputs removes the temporary files that kills have left.
func (t *task) sweepOutputs() {
	var idle time.Duration
	if t.Group != "" { // the member that wrote them before may still be writing
		idle = time.Minute
	}
	_, paths := topics.Split(t.Outputs)
	for _, path := range append(paths, t.Stats) {
		if path != "" && path != "-" {
			atomicfile.SweepFile(path, idle)
		}
	}
}

func (t *task) checkWatching() error {
	switch {
	case len(t.Inputs) != 1:
		return pipeline.Usagef("watch takes one input: a topic, a file, a folder, or - for standard input")
	case t.State == "" && t.Group == "":
		return pipeline.Usagef("watch needs --state DIR, a folder for its checkpoint, or for a topic --group NAME")
	case t.Group != "" && !broker.IsAddress(t.Inputs[0]):
		return pipeline.Usagef("--group shares a topic: name one, or use --state DIR alone")
	case slices.ContainsFunc([]string{t.Inputs[0], t.DeadLetter, t.Alerts}, topics.HoldsCheckpoints):
		return pipeline.Usagef("a topic of a group's checkpoints serves nothing else: name another, or read it with analyze")
	case t.Collation != collate.ByThread && t.Collation != collate.IntraThread:
		return pipeline.Usagef("--collation %s needs the whole archive: watch takes threads or intra-thread", t.Collation)
	case t.DropOutliers:
		return pipeline.Usagef("--drop-outliers needs the whole archive: leave it out, or use analyze")
	case !t.laneSettings().Valid():
		return pipeline.Usagef("--open-words, --remember and --vocabulary must be above 0, and --window at least 1s")
	case topics.Contain(slices.Concat(t.Inputs, t.Outputs), t.DeadLetter):
		return pipeline.Usagef("--dead-letter needs a topic of its own")
	}
	return nil
}

// deadLetterPatience is the longest that a dead-letter topic's outage holds up counting.
const deadLetterPatience = 5 * time.Second

func (t *task) openDeadLetters(ctx context.Context, log *slog.Logger) (func(context.Context, []live.Rejection) int, error) {
	if t.DeadLetter == "" {
		return nil, nil
	}
	topic, err := topics.Open(t.DeadLetter, &t.Settings, deadLetterPatience, log)
	if err != nil {
		return nil, err
	}
	box, err := deadletter.Open(ctx, topic, log)
	return box.Put, err
}
