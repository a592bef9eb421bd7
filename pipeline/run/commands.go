package run

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"wordburst/internal/broker"
	"wordburst/internal/objects"
	"wordburst/pipeline"
)

// A Command is one thing that can be requested.
type Command struct {
	Name, Help string

	do func(*task, context.Context) error
	// offers names the fields of a request that it takes, in the order of --stats.
	offers string
	// tags go before those fields' own.
	tags tags
}

type tags = map[string]reflect.StructTag

// The fields that several commands share.
const (
	findsPosts = " InputFormat Encoding Include Exclude Quotes Code IDs Where Since Until Field Export Dates "
	readsText  = " InputFormat Encoding Lossy Include Exclude Layer Numbers SingleLetters KeepCase Tokens " +
		"Collation Seed MinPosts Quotes Repeats Code IDs Where Since Until Field Export Dates DropOutliers "
	connects = " Workers Memory S3Metadata KafkaTLS KafkaCA KafkaCert KafkaKey KafkaSASL KafkaUser KafkaPasswordFile KafkaTokenFile KafkaCleartext KafkaSkipLost "
	streams  = readsText + connects
	reads    = readsText + "Lemmas" + connects
	fits     = " MinCount Cutoff Trim Words ExcludeWords "
	writes   = " Outputs Format Stats "
	analyzes = "Inputs" + reads + fits + "Word Diagnostics Columns Table By Parts WindowWords" + writes
	ranks    = "Inputs" + reads + fits + "Top By" + writes
	pictures = "Inputs" + reads + fits + "Lexicon Compare "
)

const (
	analyzeTables = `enum:"words,figures,histogram,residuals,lengths,distribution,cutoff,correlation,windows,growth,collations" default:"words" ` +
		`help:"The table to write: words; of the corpus, figures, histogram, residuals or lengths; or each word's curve: distribution, cutoff, correlation, windows, growth or collations."`
	window = `json:"window"`
)

var rankTags = tags{
	"MinCount": `default:"5" help:"Rank those used at least this often."`,
	"Top":      `help:"Give only the best N (default: 1000, or 30 on a terminal)."`,
	"By":       `help:"Rank each slice by itself: year, month, file, group, or halves."`,
}

// Commands lists them all.
var Commands = []Command{
	{"analyze", "Fit β for every frequent word.", (*task).analyze, analyzes, tags{"Table": analyzeTables, "WindowWords": window}},
	{"words", "Print the words exactly as they are counted.", (*task).words, "Inputs" + reads + "Posts Outputs Stats", tags{
		"Outputs": `help:"Write to this file."`,
	}},
	{"keywords", "Rank the words that characterise a corpus.", (*task).keywords, ranks, rankTags},
	{"phrases", "Rank the terms of two or three words that characterise a corpus.", (*task).phrases, ranks, rankTags},
	{"explain", "Show why a word is bursty: where its uses gather, who wrote them, and their lines.", (*task).explain,
		"Term Inputs" + reads + "Cutoff Trim Table" + writes, tags{
			"Table": `enum:"stretches,uses" default:"stretches" group:"output" help:"The table to write: the strongest stretches, or the line of every one of the uses."`,
		}},
	{"classes", "Relate β to semantic class and frequency.", (*task).classes, "Inputs" + reads + fits + "Lexicon Table" + writes, tags{
		"Table": `enum:"classes,words,pairs,figures" default:"classes"`,
	}},
	{"compare", "Set corpora side by side, and find the words whose β differs.", (*task).compare, "Inputs" + reads + fits + "By FDR Table" + writes, tags{
		"Inputs": `help:"The corpora: each a file, folder or topic, or - for standard input."`,
		"By":     `help:"Take the inputs as one corpus, and compare its years, months, files, groups, alternating halves, authors or the values of a column."`,
		"Table":  `enum:"differences,pairs,figures,histogram" default:"differences"`,
	}},
	{"trends", "List the words that rose, fell, arrived and vanished from one period to the next.", (*task).trends,
		"Inputs" + reads + "By MinCount Words ExcludeWords FDR" + writes, tags{
			"Inputs":   `help:"Archives of dated posts: files, folders, kafka://HOST:PORT/TOPIC, or - for standard input."`,
			"By":       `enum:"year,month" default:"year" placeholder:"year|month" help:"The length of a period (default: year)."`,
			"MinCount": `default:"10" help:"Test the words used at least this often in two periods together."`,
			"FDR":      `help:"The false discovery rate at which a change is listed."`,
		}},
	{"simulate", "Generate text or positions from the paper's model.", (*task).simulate, "Inputs Beta MeanTau Names Length Seed Positions S3Metadata" + writes, tags{
		"Inputs": `json:"table,omitempty" name:"table-file" help:"A table that analyze wrote, or - for standard input: simulate that corpus."`,
		"Seed":   `group:"" help:"The same seed gives the same text."`,
	}},
	{"report", "Write one HTML page to explore, which works offline.", (*task).report, pictures + "FalseAlerts WarmUp Excerpts Outputs", tags{
		"Outputs": `help:"Write the page to this .html file (default: standard output, if that is no terminal)."`,
	}},
	{"plot", "Draw one figure as SVG, PNG or PDF.", (*task).plot, "Figure " + pictures + "Word Font Outputs", tags{
		"Word":    `help:"A word to draw, or to label in the scatter. May be repeated."`,
		"Outputs": `help:"Write the figure to a .svg, .png or .pdf file. May be repeated."`,
	}},
	{"run", "Run a job: analyse a growing corpus, and parse only what has changed.", (*task).runJob, "Job " + analyzes + "State", tags{
		"Table": analyzeTables, "WindowWords": window,
		"State": `group:"resources" help:"Folder for the job's cache, lock and record (default: beside the job, as NAME.state)."`,
	}},
	{"clean", "Print the text as it is before it is split into words, for a tokeniser of your own.", (*task).clean,
		"Inputs" + findsPosts + "Lossy Layer By" + connects + "Outputs Stats", tags{
			"By":      `group:"posts" placeholder:"FIELD" help:"Give each post this in place of its group: file, author, or any header, column or JSON path."`,
			"Outputs": `help:"Write to this file."`,
		}},
	{"publish", "Send an archive's posts to a Kafka topic, in time order and keyed by thread.", (*task).publish, "Inputs" + findsPosts + connects + "To Partitions Rate", tags{
		"Inputs": `help:"Archives: files, folders, topics, or - for standard input."`,
	}},
	{"watch", "Count a live forum without end: a topic, a pipe, or a growing file or folder.", (*task).watch,
		"Inputs State Group SessionTimeout From Once Every CheckpointEvery DeadLetter Listen AllowHost LogFormat " +
			"Window ThreadIdle OpenWords Remember Vocabulary Alerts FalseAlerts WarmUp NoBursts Excerpts" + streams + fits + writes, tags{
			"Inputs": `help:"A kafka://HOST:PORT/TOPIC, a file or folder that grows, or - for standard input."`,
		}},
	{"bursts", "List the times at which a word was used more than its own habit explains.", (*task).bursts, "Inputs FalseAlerts WarmUp Excerpts" + reads + writes, tags{
		"Inputs":   `help:"Archives of posts: files, folders, kafka://HOST:PORT/TOPIC, or - for standard input."`,
		"MinPosts": `default:"1"`,
	}},
}

// Fields returns the fields of a [Request] that the command takes, with their help and defaults as tags.
func (c *Command) Fields() (fields []reflect.StructField) {
	for name := range strings.FieldsSeq(c.offers) {
		f, _ := reflect.TypeFor[Request]().FieldByName(name)
		fields = append(fields, reflect.StructField{Name: name, Type: f.Type, Tag: c.tags[name] + " " + f.Tag})
	}
	return fields
}

// complete fills in the defaults, and refuses what the command can do nothing with.
func (r *Request) complete() (*Command, error) {
	i := slices.IndexFunc(Commands, func(c Command) bool { return c.Name == cmp.Or(r.Command, "analyze") })
	if i < 0 {
		return nil, pipeline.Usagef("there is no command %q", r.Command)
	}
	c := &Commands[i]
	if err := r.Complete(c.tags); err != nil {
		return nil, err
	}
	offered := strings.Fields(c.offers)
	for _, name := range slices.Sorted(maps.Keys(r.Given)) {
		if !slices.Contains(offered, name) {
			return nil, pipeline.Usagef("%s does not take the setting %s", c.Name, name)
		}
	}
	if len(r.Outputs) > 0 && !slices.Contains(offered, "Outputs") {
		return nil, pipeline.Usagef("%s takes no outputs", c.Name)
	}
	return c, cmp.Or(r.refuseAddresses(), r.refuseIdle())
}

// refuseAddresses refuses an address where only a local file will do.
func (r *Request) refuseAddresses() error {
	local := []string{r.Job, r.State, r.Words, r.ExcludeWords, r.Lemmas, r.Lexicon, r.Export, r.Font, r.Alerts, r.DeadLetter, r.To}
	if i := slices.IndexFunc(local, objects.IsAddress); i >= 0 {
		return pipeline.Usagef("%s: only inputs, outputs and --stats can be addresses of files", objects.Public(local[i]))
	}
	for _, name := range append([]string{r.Stats}, r.Outputs...) {
		if objects.IsAddress(name) && (!objects.IsS3(name) || objects.Public(name) != name) {
			return pipeline.Usagef("cannot write %s: an output in object storage is s3://BUCKET/KEY", objects.Public(name))
		}
	}
	return nil
}

// refuseIdle refuses flags that do nothing without another.
func (r *Request) refuseIdle() error {
	shuffles := strings.HasPrefix(string(r.Collation), "random-") || r.Table == "collations" || slices.Contains([]string{"simulate", "report", "plot"}, r.Command)
	hasTopic := slices.ContainsFunc(slices.Concat(r.Inputs, r.Outputs, []string{r.To, r.Alerts, r.DeadLetter}), broker.IsAddress)
	hasParts := r.Diagnostics || slices.ContainsFunc(r.Columns, func(name string) bool { return slices.Contains(dispersionColumns, name) })
	for _, rule := range []struct {
		field   string
		heeded  bool
		mistake string
	}{
		{"Seed", shuffles, "--seed needs a random --collation, or --table collations"},
		{"WindowWords", r.Table == "windows", "--window needs --table windows"},
		{"Parts", hasParts, "--parts needs --diagnostics, or a column of dispersion"},
		{"SessionTimeout", r.Group != "", "--session-timeout needs --group"},
		{"AllowHost", r.Listen != "", "--allow-host needs --listen"},
	} {
		if r.Given[rule.field] == pipeline.ByCaller && !rule.heeded {
			return pipeline.Usagef("%s", rule.mistake)
		}
	}
	if hasTopic || len(r.Inputs) == 0 {
		return nil
	}
	return r.Refuse("needs a kafka:// topic among the inputs or outputs", pipeline.StageKafka)
}

// values returns the command's fields of the request as a struct, less those of some stages.
func (t *task) values(less ...pipeline.Stage) any {
	fields := slices.DeleteFunc(t.command.Fields(), func(f reflect.StructField) bool {
		return slices.Contains(less, pipeline.Stage(f.Tag.Get("stage")))
	})
	values := reflect.New(reflect.StructOf(fields)).Elem()
	for i, f := range fields {
		values.Field(i).Set(reflect.ValueOf(t.Request).FieldByName(f.Name))
	}
	return values.Interface()
}

// shownSettings are those that decide the result, for --stats and reports.
func (t *task) shownSettings() any {
	return t.values(pipeline.StageKafka, pipeline.StageRun, pipeline.StageResources)
}
