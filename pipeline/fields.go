package pipeline

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Given says who set the fields of [Settings], by their names.
type Given map[string]Origin

// An Origin is who set a field. Zero is no one.
type Origin int

// The origins.
const (
	ByCaller Origin = iota + 1 // a flag, or a program
	ByConfig                   // a file of settings, which may serve many inputs
)

// A Stage is the part of the work that a setting affects.
type Stage string

// The stages, in the order of the work.
const (
	StageFiles     Stage = "files"  // which files are read
	StageDecode    Stage = "decode" // what their bytes are taken for
	StageLossy     Stage = "lossy"  // whether what does not decode ends the run
	StageText      Stage = "text"   // running text alone
	StageSelect    Stage = "select" // which posts a record gives
	StageClean     Stage = "clean"  // what is kept of a post
	StageWords     Stage = "words"
	StageThread    Stage = "thread"
	StageCollate   Stage = "collate" // which threads make the text, in which order
	StageShuffle   Stage = "shuffle"
	StageLive      Stage = "live"    // the counts of a stream
	StageMeasure   Stage = "measure" // the tables
	StageSimulate  Stage = "simulate"
	StageKafka     Stage = "kafka"     // how brokers are reached
	StageRun       Stage = "run"       // where results go, and when
	StageResources Stage = "resources" // nothing that is written
)

// A UsageError is a mistake in what was asked for, not a failure in doing it.
type UsageError struct{ error }

// Usagef formats a [UsageError].
func Usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// AsUsage makes a [UsageError] of any error but nil.
func AsUsage(err error) error {
	if err == nil {
		return nil
	}
	return UsageError{err}
}

type field reflect.StructField

// fields yields the settings of some stages or, with none named, all.
func fields(stages ...Stage) iter.Seq[field] {
	return func(yield func(field) bool) {
		for f := range reflect.TypeFor[Settings]().Fields() {
			if stage := field(f).stage(); stage != "" && (len(stages) == 0 || slices.Contains(stages, stage)) && !yield(field(f)) {
				return
			}
		}
	}
}

func (f field) stage() Stage                 { return Stage(f.Tag.Get("stage")) }
func (f field) flag() string                 { return FlagOf(f.Tag) }
func (f field) in(s *Settings) reflect.Value { return reflect.ValueOf(s).Elem().Field(f.Index[0]) }

// FlagOf returns the name of the flag for a field with this tag.
func FlagOf(tag reflect.StructTag) string {
	name, _, _ := strings.Cut(tag.Get("json"), ",")
	return name
}

// text is the same for values that mean the same. Checkpoints store it.
func (f field) text(s *Settings) string {
	switch value := f.in(s).Interface().(type) {
	case []string:
		return strings.Join(slices.Sorted(slices.Values(value)), " ")
	case Date:
		if value.IsZero() {
			return ""
		}
		return value.UTC().Format(time.RFC3339Nano)
	default:
		return strings.ToLower(fmt.Sprint(value))
	}
}

func (f field) setDefault(s *Settings) error {
	text, value := f.Tag.Get("default"), f.in(s)
	if target, ok := value.Addr().Interface().(encoding.TextUnmarshaler); ok && text != "" {
		return target.UnmarshalText([]byte(text))
	} else if value.Kind() == reflect.String {
		value.SetString(text)
	} else if text != "" {
		return json.Unmarshal([]byte(text), value.Addr().Interface())
	}
	return nil
}

func (f field) checkChoice(s *Settings) error {
	choices, value := f.Tag.Get("enum"), f.in(s).String()
	if choices == "" || choices[0] == '$' || slices.Contains(strings.Split(choices, ","), value) { // $ is the reader's to check
		return nil
	}
	return Usagef("--%s must be one of %s, not %q", f.flag(), strings.Trim(choices, ","), value)
}

// Complete notes which fields were given, and fills in the defaults of the others. A second call
// does nothing. tags, by field name, go before the fields' own, as a command's own default does.
func (s *Settings) Complete(tags map[string]reflect.StructTag) error {
	if s.complete {
		return nil
	}
	given := Given{}
	maps.Copy(given, s.Given)
	s.Given, s.complete = given, true
	var err error
	for f := range fields() {
		f.Tag = tags[f.Name] + " " + f.Tag
		switch {
		case given[f.Name] != 0:
		case f.in(s).IsZero():
			err = cmp.Or(err, f.setDefault(s))
		default:
			given[f.Name] = ByCaller
		}
		err = cmp.Or(err, f.checkChoice(s))
	}
	if s.Quotes == "keep" && given["Repeats"] == 0 { // every quote is a repeat
		s.Repeats = "keep"
	}
	return err
}

// Values returns, by flag, the settings of some stages. Work done under equal values need not be done again.
func (s *Settings) Values(stages ...Stage) map[string]string {
	values := map[string]string{}
	for f := range fields(stages...) {
		values[f.flag()] = f.text(s)
	}
	return values
}

// Refuse fails if a setting of the stages was given, though it can do nothing. A file of settings
// may serve other inputs too, so it is held only to those that choose or order the text.
func (s *Settings) Refuse(why string, stages ...Stage) error {
	for f := range fields(stages...) {
		choosesText := f.stage() == StageSelect || f.stage() == StageCollate
		if origin := s.Given[f.Name]; origin == ByCaller || origin == ByConfig && choosesText && f.text(s) != f.Tag.Get("default") && !f.in(s).IsZero() {
			return Usagef("--%s %s", f.flag(), why)
		}
	}
	return nil
}
