package pipeline

import (
	"os"
	"slices"
	"strings"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// Settings are all that a user can set, for flags, YAML, JSON and Go alike. A field that is
// left zero takes its default. A field's JSON key is its flag, and its help says what it does.
type Settings struct {
	InputFormat string   `json:"input-format" stage:"decode" group:"input" enum:"${input_formats}" default:"auto" placeholder:"FORMAT" help:"Read every file, and every value of a topic, as one of: ${enum}."`
	Encoding    string   `json:"encoding" stage:"decode" group:"input" default:"utf-8" placeholder:"NAME" help:"Encoding of text with no byte-order mark, and of posts that name none (default: utf-8)."`
	Lossy       bool     `json:"lossy" stage:"lossy" group:"input" help:"Drop the words that do not decode, instead of failing."`
	Include     []string `json:"include,omitempty" stage:"files" group:"input" sep:"none" placeholder:"GLOB" help:"In folders, tar and zip, read exactly the files that match, even hidden ones."`
	Exclude     []string `json:"exclude,omitempty" stage:"files" group:"input" sep:"none" placeholder:"GLOB" help:"In folders, tar and zip, skip the files that match."`

	Layer string `json:"layer" stage:"text" group:"input" enum:"form,lemma,lemma+pos" default:"form" placeholder:"LAYER" help:"What to count of annotated text: ${enum}."`

	Numbers       bool   `json:"numbers" stage:"words" group:"words" help:"Keep words that hold digits."`
	SingleLetters bool   `json:"single-letters" stage:"words" group:"words" help:"Under --tokens paper, keep one-letter words besides a and i."`
	KeepCase      bool   `json:"keep-case" stage:"words" group:"words" help:"Do not lower-case."`
	Tokens        string `json:"tokens" stage:"words" group:"words" enum:"standard,paper,whitespace" default:"standard" placeholder:"RULE" help:"What a word is: standard; paper, which counts links and drops most one-letter words; or whitespace, for whatever lies between white space."`

	Lemmas string `json:"lemmas,omitempty" stage:"measure" group:"words" placeholder:"FILE" help:"Count each form as its lemma, by this table of two columns."`

	Collation    collate.Collation `json:"collation" stage:"collate" group:"posts" enum:"threads,intra-thread,random-threads,random-posts,random-words,arrival" default:"threads" placeholder:"ORDER" help:"Order of the text: ${enum}. Plain text takes random-words only."`
	Seed         uint64            `json:"seed" stage:"shuffle" group:"posts" default:"1" help:"Seed of the random orders."`
	MinPosts     int               `json:"min-posts,omitempty" stage:"thread" group:"posts" placeholder:"N" help:"Drop threads of fewer posts (default: 2 for mail and news, else 1)."`
	Quotes       string            `json:"quotes" stage:"clean" group:"posts" enum:"drop,keep" default:"drop" placeholder:"drop|keep" help:"With 'keep', count quoted text and signatures."`
	Repeats      string            `json:"repeats" stage:"thread" group:"posts" enum:"drop,keep" default:"drop" placeholder:"drop|keep" help:"With 'keep', count twelve or more words in a row that an earlier post has too. --quotes keep implies it."`
	Code         string            `json:"code" stage:"clean" group:"posts" enum:"drop,keep" default:"drop" placeholder:"drop|keep" help:"With 'keep', count program text, console output, logs and tables of figures."`
	IDs          IDScope           `json:"ids,omitempty" stage:"select" group:"posts" enum:",shared,per-file" default:"" placeholder:"shared|per-file" help:"Whether the files' ids are of one forum, or each file numbers its own posts and threads."`
	Where        []string          `json:"where,omitempty" stage:"select" group:"posts" sep:"none" placeholder:"FIELD=VALUE" help:"Keep the posts whose header, column, JSON path or 'group' has this value."`
	Since        Date              `json:"since,omitzero" stage:"select" group:"posts" placeholder:"DATE" help:"Keep posts from this year, month, day or RFC 3339 time on (UTC)."`
	Until        Date              `json:"until,omitzero" stage:"select" group:"posts" placeholder:"DATE" help:"Keep posts before the start of this year, month, day or time."`
	Field        []string          `json:"field,omitempty" stage:"select" group:"posts" sep:"none" placeholder:"NAME=PATH" help:"Read a field of the post schema from this column or JSON path, as in text=body.content."`
	Export       string            `json:"export,omitempty" stage:"select" group:"posts" placeholder:"FILE" help:"Read rows by the mapping of fields in this YAML file."`
	Dates        source.DateOrder  `json:"dates,omitempty" stage:"select" group:"posts" enum:",day-first,month-first" default:"" placeholder:"day-first|month-first" help:"How to read dates such as 1/2/2022, where a file's other dates do not show it."`
	DropOutliers bool              `json:"drop-outliers" stage:"collate" group:"posts" help:"Drop and list threads that lack the commonest words: other languages, spam."`

	MinCount     uint64   `json:"min-count" stage:"measure" group:"fit" default:"100" help:"Fit the words used at least this often."`
	Cutoff       uint64   `json:"cutoff" stage:"measure" group:"fit" default:"50" help:"Fit the gaps above this length."`
	Trim         *uint32  `json:"trim" stage:"measure" group:"fit" placeholder:"N" help:"Leave out each word's N longest gaps (default: 1 in 500, up to 20)."`
	Words        string   `json:"words,omitempty" stage:"measure" group:"fit" placeholder:"FILE" help:"Give rows only to the words in this file."`
	ExcludeWords string   `json:"exclude-words,omitempty" stage:"measure" group:"fit" placeholder:"FILE" help:"Give no rows to the words in this file."`
	Word         []string `json:"word,omitempty" stage:"measure" group:"fit" sep:"none" placeholder:"WORD" help:"Show only this word, however rare; on a terminal, with its barcode. May be repeated."`
	Diagnostics  bool     `json:"diagnostics,omitempty" stage:"measure" group:"fit" help:"Add every further column: other models, an interval for β, dispersion, authors."`
	Columns      []string `json:"columns,omitempty" stage:"measure" group:"fit" placeholder:"NAME" help:"Add only these columns. Naming one of the usual ones leaves out the others."`
	Table        string   `json:"table" stage:"measure" group:"fit" placeholder:"NAME" help:"The table to write, one of: ${enum}."`
	By           Slicing  `json:"by,omitempty" stage:"measure" group:"fit" placeholder:"SLICE" help:"Analyse each slice by itself: year, month, file, group, halves (threads or stretches, by turns), author, or any header, column or JSON path."`
	Parts        string   `json:"parts" stage:"measure" group:"fit" default:"auto" placeholder:"KIND" help:"Measure dispersion over files, threads, or a number of equal stretches (default: threads, else files, else 64)."`
	WindowWords  uint64   `json:"window-words" stage:"measure" group:"fit" default:"1000" help:"Words in each window of --table windows."`
	Lexicon      string   `json:"lexicon,omitempty" stage:"measure" group:"fit" placeholder:"FILE" help:"A CSV or TSV of word, class (1 to 4) and optionally pos (default: a model-labelled English lexicon)."`
	FDR          float64  `json:"fdr" stage:"measure" group:"fit" default:"0.05" help:"The false discovery rate at which a word is said to differ."`
	Compare      bool     `json:"compare,omitempty" stage:"measure" group:"input" help:"Take each input as a corpus of its own, and set them side by side."`
	Top          uint32   `json:"top,omitempty" stage:"measure" group:"output" placeholder:"N" help:"Give only the best N (default: all, or 30 on a terminal)."`

	FalseAlerts float64 `json:"false-alerts" stage:"measure" group:"bursts" default:"1" placeholder:"RATE" help:"Allow this many false alerts in a million words (default: 1)."`
	WarmUp      int64   `json:"warm-up" stage:"measure" group:"bursts" default:"200000" placeholder:"WORDS" help:"Raise no alert in this many first words (default: 200000)."`
	NoBursts    bool    `json:"no-bursts" stage:"measure" group:"bursts" help:"Do not look for bursts, and forget what was learnt for them."`
	Excerpts    bool    `json:"excerpts" stage:"run" group:"bursts" help:"Put subjects and excerpts of posts into reports, alerts, and a dashboard that is not on loopback."`
	Alerts      string  `json:"alerts" stage:"run" group:"bursts" placeholder:"FILE|TOPIC" help:"Append alerts to this file as JSON Lines, or send them to this kafka://HOST:PORT/TOPIC."`

	Beta      []float64 `json:"beta,omitempty" stage:"simulate" placeholder:"β" help:"The β of each word, from 0.05 to 10. 1 is a bag of words."`
	MeanTau   []float64 `json:"mean-tau,omitempty" stage:"simulate" placeholder:"τ" help:"The mean gap of each word, or one for all (default: 1000)."`
	Names     []string  `json:"names,omitempty" stage:"simulate" placeholder:"WORD" help:"The words themselves (default: worda, wordb, …)."`
	Length    *uint64   `json:"length" stage:"run" placeholder:"N" help:"Words in the text (default: the corpus's, else 1000 times the largest mean gap)."`
	Positions bool      `json:"positions" stage:"simulate" group:"output" help:"Write a table of word and position instead of text. So does a table's --format or ending of -o; any other file gets the text."`

	From       Start  `json:"from" stage:"live" group:"watch" default:"beginning" placeholder:"WHERE" help:"Start a first run at the beginning (default), the end, or a date or time."`
	Window     Period `json:"window,omitzero" stage:"live" group:"live" placeholder:"PERIOD" help:"Count only this much of the latest event time, such as 90d (default: all time)."`
	ThreadIdle Period `json:"thread-idle" stage:"live" group:"live" default:"14d" placeholder:"PERIOD" help:"Close a thread that has been idle this long in event time (default: 14d)."`
	OpenWords  int    `json:"open-words" stage:"live" group:"live" default:"4000000" help:"Past this size of the open threads, close the idlest early. The default follows --memory."`
	Remember   int    `json:"remember" stage:"live" group:"live" default:"500000" help:"Recognise a repeat of any of this many latest posts. The default follows --memory."`
	Vocabulary int    `json:"vocabulary" stage:"live" group:"live" default:"1000000" help:"Past this many distinct words, forget the rarest quarter. The default follows --memory."`

	State           string   `json:"state" stage:"resources" group:"watch" placeholder:"DIR" help:"Keep the checkpoint in this folder, and go on from it. Required, unless there is a --group."`
	Group           string   `json:"group" stage:"run" group:"watch" placeholder:"NAME" help:"Share a topic keyed by thread with the other members of this consumer group, and keep the checkpoints in Kafka. With --state, move its counts into the group."`
	SessionTimeout  Period   `json:"session-timeout" stage:"run" group:"watch" default:"20s" placeholder:"PERIOD" help:"Give a member's partitions to the others once it has been silent this long (default: 20s)."`
	Once            bool     `json:"once" stage:"run" group:"watch" help:"Catch up, write the outputs and exit."`
	Every           Period   `json:"every" stage:"run" group:"watch" default:"1m" placeholder:"PERIOD" help:"Write the outputs this often, if they have changed (default: 1m)."`
	CheckpointEvery Period   `json:"checkpoint-every" stage:"run" group:"watch" default:"10s" placeholder:"PERIOD" help:"Checkpoint this often (default: 10s)."`
	DeadLetter      string   `json:"dead-letter" stage:"run" group:"watch" placeholder:"TOPIC" help:"Copy bad records to this kafka://HOST:PORT/TOPIC."`
	Listen          string   `json:"listen" stage:"run" group:"watch" placeholder:"[HOST:]PORT" help:"Serve the dashboard, the JSON API, /healthz and /metrics; on loopback unless HOST is given."`
	AllowHost       []string `json:"allow-host" stage:"run" group:"watch" placeholder:"NAME" help:"Also answer requests addressed to this host name."`
	LogFormat       string   `json:"log-format" stage:"run" group:"watch" enum:"text,json" default:"text" placeholder:"text|json" help:"Format of the log on standard error."`

	Format     string  `json:"format" stage:"run" group:"output" enum:"auto,table,tsv,csv,jsonl" default:"auto" placeholder:"FORMAT" help:"Format of standard output: table, tsv, csv or jsonl (default: table on a terminal, else tsv)."`
	Stats      string  `json:"stats" stage:"run" group:"output" placeholder:"FILE" help:"Write the settings and counts as JSON."`
	Posts      bool    `json:"posts" stage:"run" group:"output" help:"Print a line of JSON for each post: its id, thread, time, place and words."`
	Font       string  `json:"font" stage:"run" group:"output" placeholder:"FILE" help:"A .ttf, .otf or .ttc font, for scripts other than Latin, Greek and Cyrillic."`
	To         string  `json:"to" stage:"run" group:"output" placeholder:"kafka://HOST:PORT/TOPIC" help:"The topic, which is created if it is missing."`
	Partitions int     `json:"partitions" stage:"run" group:"output" placeholder:"N" help:"Partitions of a topic that is created (default: the broker's)."`
	Rate       float64 `json:"rate" stage:"run" group:"output" placeholder:"N" help:"Send this many posts a second (default: full speed)."`

	Workers int      `json:"workers" stage:"resources" group:"resources" placeholder:"N" help:"Number of tokenizers (default: one for each core, up to 16, and fewer in little memory)."`
	Memory  ByteSize `json:"memory" stage:"resources" group:"resources" placeholder:"SIZE" help:"Memory to stay within (default: plan for 2GiB, or half a container's limit). What does not fit goes to TMPDIR."`

	S3Metadata bool `json:"s3-metadata" stage:"resources" group:"resources" help:"For s3://, take the role of this machine, container or pod from its metadata service, if no AWS variable or profile gives credentials."`

	// None of these holds a secret.
	KafkaTLS          bool   `json:"kafka-tls" stage:"kafka" group:"kafka" help:"Encrypt with TLS, trusting the system's certificates."`
	KafkaCA           string `json:"kafka-ca" stage:"kafka" group:"kafka" placeholder:"FILE" help:"Use TLS, and trust these PEM certificates instead."`
	KafkaCert         string `json:"kafka-cert" stage:"kafka" group:"kafka" placeholder:"FILE" help:"Use TLS with this PEM client certificate."`
	KafkaKey          string `json:"kafka-key" stage:"kafka" group:"kafka" placeholder:"FILE" help:"The client certificate's PEM key."`
	KafkaSASL         string `json:"kafka-sasl" stage:"kafka" group:"kafka" placeholder:"MECHANISM" help:"Log in by plain, scram-sha-256, scram-sha-512 or oauthbearer."`
	KafkaUser         string `json:"kafka-user" stage:"kafka" group:"kafka" placeholder:"NAME" help:"The user to log in as."`
	KafkaPasswordFile string `json:"kafka-password-file" stage:"kafka" group:"kafka" placeholder:"FILE" help:"Read the password from this file instead of WORDBURST_KAFKA_PASSWORD."`
	KafkaTokenFile    string `json:"kafka-token-file" stage:"kafka" group:"kafka" placeholder:"FILE" help:"Read the token for oauthbearer from this file, at each login."`
	KafkaCleartext    bool   `json:"kafka-cleartext" stage:"kafka" group:"kafka" help:"Allow SASL plain or oauthbearer without TLS to a broker on another host."`
	KafkaSkipLost     bool   `json:"kafka-skip-lost" stage:"kafka" group:"kafka" help:"Go on, with a warning, past records that retention deleted before they were read."`

	// Given says, by field name, who set each field. A field that is not zero needs no entry,
	// so only a zero that is meant does: Given{"Cutoff": ByCaller}.
	Given Given `json:"-"`

	complete bool
}

// Options returns what the settings ask of the reading of a corpus.
func (s *Settings) Options() (Options, error) {
	const maxWorkers = 256
	switch {
	case s.Workers < 0 || s.Workers > maxWorkers:
		return Options{}, Usagef("--workers must be from 1 to %d", maxWorkers)
	case s.MinPosts < 0:
		return Options{}, Usagef("--min-posts must not be negative")
	case !s.Since.IsZero() && !s.Until.IsZero() && !s.Since.Before(s.Until.Time):
		return Options{}, Usagef("--since must be before --until, which is itself left out")
	}
	minPosts := s.MinPosts
	if s.Given["MinPosts"] != 0 {
		minPosts = max(minPosts, 1)
	}
	posts, err := s.postOptions()
	return Options{
		Rules: s.Rules(), Layer: strings.TrimPrefix(s.Layer, "form"), Lossy: s.Lossy, Posts: posts, Since: s.Since.Time, Until: s.Until.Time,
		MinPosts: minPosts, KeepRepeats: s.Repeats == "keep", IDs: s.IDs, DropOutliers: s.DropOutliers, Collation: s.Collation, Seed: new(s.Seed),
		Workers: s.Workers, Memory: int64(s.Memory),
	}, err
}

// Rules returns the rules for words.
func (s *Settings) Rules() token.Rules {
	if s.Tokens == "whitespace" {
		return token.Rules{Whitespace: true}
	}
	paper := s.Tokens == "paper"
	return token.Rules{Paper: paper, Numbers: s.Numbers, SingleLetters: s.SingleLetters && paper, KeepCase: s.KeepCase}
}

// Fit returns the options of the fit.
func (s *Settings) Fit() fit.Options {
	options := fit.Options{Cutoff: s.Cutoff, Trim: fit.AutoTrim}
	if s.Trim != nil {
		options.Trim = int64(*s.Trim)
	}
	return options
}

func (s *Settings) postOptions() (options source.Options, err error) {
	options = source.Options{KeepQuotes: s.Quotes == "keep", KeepCode: s.Code == "keep", Where: map[string][]string{}, Fields: map[string]string{}}
	for _, pair := range s.Where {
		field, value, found := strings.Cut(pair, "=")
		if !found || field == "" {
			return options, Usagef("--where takes FIELD=VALUE, not %q", pair)
		}
		options.Where[field] = append(options.Where[field], value)
	}
	for _, pair := range s.Field {
		name, jsonPath, _ := strings.Cut(pair, "=")
		if !slices.Contains(source.Fields, name) || jsonPath == "" {
			return options, Usagef("--field takes NAME=PATH, with a NAME of %s; not %q", strings.Join(source.Fields, ", "), pair)
		}
		options.Fields[name] = jsonPath
	}
	options.Dates, options.Label = s.Dates, s.By.field()
	options.Exports, err = readExports(s.Export)
	if err != nil {
		return options, Usagef("--export %s: %w", s.Export, err)
	}
	options.Encoding, err = source.Encoding(s.Encoding)
	return options, AsUsage(err)
}

func readExports(path string) ([]source.Mapping, error) {
	if path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return source.ParseMappings(data)
}
