package main

import (
	"cmp"
	"context"
	"fmt"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
	"wordburst/sink/wbs"
	"wordburst/source/files"
)

// readSummaries joins a set of summary files.
func readSummaries(ctx context.Context, set *files.Set, minCount uint64) (wbs.File, error) {
	if len(set.Files) == 1 {
		return readSummary(ctx, set.Files[0], minCount)
	}
	var joiner wbs.Joiner
	for _, file := range set.Files {
		stored, err := readSummary(ctx, file, 0)
		if err == nil {
			err = joiner.Add(file.Name, stored)
		}
		if err != nil {
			return wbs.File{}, err
		}
	}
	return joiner.File()
}

func readSummary(ctx context.Context, file *files.File, minCount uint64) (stored wbs.File, err error) {
	content, err := file.Open(ctx)
	if err == nil {
		defer content.Close()
		stored, err = wbs.ReadDecompressed(content, minCount)
	}
	if err != nil {
		return wbs.File{}, fmt.Errorf("%s: %w", file.Name, err)
	}
	return stored, nil
}

// adopt takes on a summary's settings. A flag that asks for others cannot be obeyed.
func (f *readFlags) adopt(s recur.Settings) error {
	tokens, quotes, collation := "words", "drop", collate.ByThread
	if s.Rules.Whitespace {
		tokens = "whitespace"
	}
	if s.KeepQuotes {
		quotes = "keep"
	}
	if s.Collation != "" {
		collation = collate.Collation(s.Collation)
	}
	for _, err := range []error{
		adoptFlag("--numbers", &f.Numbers, false, s.Rules.Numbers),
		adoptFlag("--single-letters", &f.SingleLetters, false, s.Rules.SingleLetters),
		adoptFlag("--keep-case", &f.KeepCase, false, s.Rules.KeepCase),
		adoptFlag("--tokens", &f.Tokens, "words", tokens),
		adoptFlag("--collation", &f.Collation, collate.ByThread, collation),
		adoptFlag("--quotes", &f.Quotes, "drop", quotes),
		adoptFlag("--min-posts", &f.MinPosts, 2, cmp.Or(s.MinPosts, f.MinPosts)),
		adoptFlag("--drop-outliers", &f.DropOutliers, false, s.DropOutliers),
	} {
		if err != nil {
			return err
		}
	}
	if len(f.Where) > 0 || !f.Since.IsZero() || !f.Until.IsZero() {
		return usagef("--where, --since and --until need the posts, which a summary does not hold")
	}
	return nil
}

func adoptFlag[T comparable](name string, flag *T, byDefault, stored T) error {
	if *flag != byDefault && *flag != stored {
		return usagef("the summary was made with %s=%v; for %v, analyse its text again", name, stored, *flag)
	}
	*flag = stored
	return nil
}
