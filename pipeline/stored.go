package pipeline

import (
	"cmp"
	"slices"

	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
)

// as returns the settings with those that some stored counts were made with.
func (s Settings) as(made recur.Settings) Settings {
	choice := map[bool]string{false: "drop", true: "keep"}
	s.Tokens, s.Numbers, s.KeepCase = "standard", made.Rules.Numbers, made.Rules.KeepCase
	if made.Rules.Paper {
		s.Tokens, s.SingleLetters = "paper", made.Rules.SingleLetters
	} else if made.Rules.Whitespace {
		s.Tokens = "whitespace"
	}
	s.Layer = cmp.Or(made.Layer, "form")
	s.Collation, s.DropOutliers = cmp.Or(collate.Collation(made.Collation), collate.ByThread), made.DropOutliers
	if made.MinPosts == 0 {
		return s
	}
	s.MinPosts, s.Quotes, s.Repeats, s.Code = made.MinPosts, choice[made.KeepQuotes], choice[made.KeepRepeats], choice[made.KeepCode]
	if made.MinPostsOfMail {
		s.MinPosts = 0
	}
	return s
}

// Adopt takes on the settings that a summary was made with. One that was given otherwise cannot be obeyed.
func (s *Settings) Adopt(made recur.Settings) error {
	stored := s.as(made)
	for f := range fields(StageWords, StageClean, StageThread, StageCollate) {
		ours, theirs := f.text(s), f.text(&stored)
		if s.Given[f.Name] == 0 || ours == theirs {
			continue
		} else if f.Name == "MinPosts" && made.MinPostsOfMail {
			return Usagef("the summary was made without --min-posts; for %s, analyse its text again", ours)
		}
		return Usagef("the summary was made with --%s=%s; for %s, analyse its text again", f.flag(), theirs, ours)
	}
	*s = stored
	if made.MinPosts == 0 {
		return s.Refuse("needs an archive of posts, and the summary is of running text", StageClean, StageThread)
	}
	return nil
}

// Inherit takes from a checkpoint those settings, if they were not given, whose defaults have
// changed between releases. So a watch goes on as it began.
func (s *Settings) Inherit(made recur.Settings) {
	stored := s.as(made)
	for f := range fields() {
		if s.Given[f.Name] == 0 && slices.Contains([]string{"Tokens", "MinPosts", "Repeats", "Code"}, f.Name) {
			f.in(s).Set(f.in(&stored))
		}
	}
}
