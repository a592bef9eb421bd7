package main

import (
	"path"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/sink/wbs"
	"wordburst/source"
	"wordburst/source/files"
	"wordburst/source/jsonl"
	"wordburst/source/mail"
	"wordburst/source/text"
)

// formats are tried in this order on each file.
var formats = []source.Format{mail.Mbox, mail.Rnews, jsonl.Format, mail.Message}

// readFlags say how inputs become one text. Their JSON is the settings of --stats.
type readFlags struct {
	InputFormat string   `json:"input-format" group:"input" enum:"${input_formats}" default:"auto" placeholder:"FORMAT" help:"Read every file, and every value of a topic, as one of: ${enum}."`
	Encoding    string   `json:"encoding" group:"input" default:"utf-8" placeholder:"NAME" help:"Encoding of text with no byte-order mark, and of posts that name none (default: utf-8)."`
	Lossy       bool     `json:"lossy" group:"input" help:"Drop the words of a text that do not decode, instead of failing."`
	Include     []string `json:"include,omitempty" group:"input" sep:"none" placeholder:"GLOB" help:"In folders, tar and zip, read exactly the files that match, even hidden ones."`
	Exclude     []string `json:"exclude,omitempty" group:"input" sep:"none" placeholder:"GLOB" help:"In folders, tar and zip, skip the files that match."`

	Numbers       bool   `json:"numbers" group:"words" help:"Keep words that hold digits."`
	SingleLetters bool   `json:"single-letters" group:"words" help:"Keep one-letter words besides a and i."`
	KeepCase      bool   `json:"keep-case" group:"words" help:"Do not lower-case."`
	Tokens        string `json:"tokens" group:"words" enum:"words,whitespace" default:"words" placeholder:"RULE" help:"With 'whitespace', whatever lies between white space is a word, as it stands."`

	Collation    collate.Collation `json:"collation" group:"posts" enum:"${collations}" default:"threads" placeholder:"ORDER" help:"Order of the text: ${enum}. Plain text takes random-words only."`
	Seed         uint64            `json:"seed" group:"posts" default:"1" help:"Seed of the random orders."`
	MinPosts     int               `json:"min-posts" group:"posts" default:"${min_posts=2}" help:"Drop threads of fewer posts."`
	Quotes       string            `json:"quotes" group:"posts" enum:"drop,keep" default:"drop" placeholder:"drop|keep" help:"With 'keep', count quoted text and signatures."`
	Where        []string          `json:"where,omitempty" group:"posts" sep:"none" placeholder:"FIELD=VALUE" help:"Keep the posts whose header, JSON path or 'group' has this value."`
	Since        moment            `json:"since,omitzero" group:"posts" placeholder:"DATE" help:"Keep posts from this year, month, day or RFC 3339 time on (UTC)."`
	Until        moment            `json:"until,omitzero" group:"posts" placeholder:"DATE" help:"Keep posts before the start of this year, month, day or time."`
	Field        []string          `json:"field,omitempty" group:"posts" sep:"none" placeholder:"NAME=PATH" help:"Read a field of the post schema from this JSON path, as in text=body.content."`
	DropOutliers bool              `json:"drop-outliers" group:"posts" help:"Drop and list threads that lack the commonest words: other languages, spam."`

	Workers int      `json:"-" group:"resources" placeholder:"N" help:"Number of tokenizers (default: one for each core, up to 16)."`
	Memory  byteSize `json:"-" group:"resources" placeholder:"SIZE" help:"Memory to stay within (default: plan for 2GiB, or half a container's limit). Words that must be kept spill to TMPDIR."`

	kafkaFlags

	outputs []string // of the command, which are none of its input
}

// settle is called once, when the command line and its files of settings are parsed.
func (f *readFlags) settle(command *kong.Context) {
	f.settleMemory()
	f.outputs = outputsOf(command)
}

func (f *readFlags) rules() token.Rules {
	if f.Tokens == "whitespace" {
		return token.Rules{Whitespace: true}
	}
	return token.Rules{Numbers: f.Numbers, SingleLetters: f.SingleLetters, KeepCase: f.KeepCase}
}

func (f *readFlags) pipelineOptions() (options pipeline.Options, err error) {
	const maxWorkers = 256
	switch {
	case f.Workers < 0 || f.Workers > maxWorkers:
		return options, usagef("--workers must be from 1 to %d", maxWorkers)
	case f.MinPosts < 0:
		return options, usagef("--min-posts must not be negative")
	case !f.Since.IsZero() && !f.Until.IsZero() && !f.Since.Before(f.Until.Time):
		return options, usagef("--since must be before --until, which is itself left out")
	}
	posts, err := f.postOptions()
	return pipeline.Options{
		Rules: f.rules(), Lossy: f.Lossy, Posts: posts, Since: f.Since.Time, Until: f.Until.Time,
		MinPosts: max(f.MinPosts, 1), DropOutliers: f.DropOutliers, Collation: f.Collation, Seed: f.Seed,
		Workers: f.Workers, Memory: int64(f.Memory),
	}, err
}

func (f *readFlags) postOptions() (options source.Options, err error) {
	options = source.Options{KeepQuotes: f.Quotes == "keep", Where: map[string][]string{}, Fields: map[string]string{}}
	for _, pair := range f.Where {
		field, value, found := strings.Cut(pair, "=")
		if !found || field == "" {
			return options, usagef("--where takes FIELD=VALUE, not %q", pair)
		}
		options.Where[field] = append(options.Where[field], value)
	}
	for _, pair := range f.Field {
		name, jsonPath, _ := strings.Cut(pair, "=")
		if !slices.Contains(jsonl.Fields, name) || jsonPath == "" {
			return options, usagef("--field takes NAME=PATH, with a NAME of %s; not %q", strings.Join(jsonl.Fields, ", "), pair)
		}
		options.Fields[name] = jsonPath
	}
	options.Encoding, err = text.Encoding(f.Encoding)
	if err != nil {
		return options, usageError{err}
	}
	return options, nil
}

func (f *readFlags) fileOptions() (options files.Options, err error) {
	for _, pattern := range slices.Concat(f.Include, f.Exclude) {
		if _, err := path.Match(pattern, ""); err != nil {
			return options, usagef("%q: %w", pattern, err)
		}
	}
	options = files.Options{Formats: formats, SummaryMagic: wbs.Magic, Lossy: f.Lossy, Include: f.Include, Exclude: f.Exclude, Memory: int64(f.Memory)}
	if f.InputFormat != "auto" {
		options.Force = true
		options.Formats = slices.DeleteFunc(slices.Clone(formats), func(format source.Format) bool { return format.Name() != f.InputFormat })
	}
	options.Encoding, err = text.Encoding(f.Encoding)
	return options, err
}

// archiveFlag returns a flag in use that means nothing for running text, if there is one.
func (f *readFlags) archiveFlag() string {
	switch {
	case f.Collation != collate.ByThread && f.Collation != collate.RandomWords:
		return "--collation " + string(f.Collation)
	case len(f.Where) > 0:
		return "--where"
	case len(f.Field) > 0:
		return "--field"
	case !f.Since.IsZero():
		return "--since"
	case !f.Until.IsZero():
		return "--until"
	case f.DropOutliers:
		return "--drop-outliers"
	}
	return ""
}
