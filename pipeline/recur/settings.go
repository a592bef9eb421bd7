package recur

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"wordburst/pipeline/token"
)

// Settings say how a summary's text was made. Only equal settings join.
type Settings struct {
	Rules token.Rules `json:"rules"`
	// Lemmas is the checksum of the table that they were counted by, if any.
	Lemmas string `json:"lemmas,omitempty"`
	// Layer is that of annotated text, unless it is the form.
	Layer string `json:"layer,omitempty"`

	// These are zero for running text, unless its words were shuffled.
	Collation      string `json:"collation"`
	MinPosts       int    `json:"min_posts"`
	MinPostsOfMail bool   `json:"min_posts_of_mail"` // no other thread is too short
	KeepQuotes     bool   `json:"keep_quotes"`
	KeepRepeats    bool   `json:"keep_repeats"`
	KeepCode       bool   `json:"keep_code"`
	DropOutliers   bool   `json:"drop_outliers"`
}

// UnmarshalJSON also reads the first stored format, which lacks the keys of the rules that it did not have.
func (s *Settings) UnmarshalJSON(text []byte) error {
	type plain Settings
	stored := plain{Rules: token.Rules{Paper: true}, KeepRepeats: true, KeepCode: true}
	err := json.Unmarshal(text, &stored)
	*s = Settings(stored)
	s.Rules.Paper = s.Rules.Paper && !s.Rules.Whitespace
	if s.MinPosts == 0 {
		s.KeepRepeats, s.KeepCode = false, false
	}
	return err
}

// LeastPosts returns the size of the smallest thread that is kept.
func (s Settings) LeastPosts(mail bool) int {
	if s.MinPostsOfMail && !mail {
		return 1
	}
	return s.MinPosts
}

// IntraThread is the collation under which no gap crosses from one thread, or
// one summary, into the next.
const IntraThread = "intra-thread"

// Difference says how other differs from s, or returns "" if it does not.
func (s Settings) Difference(other Settings) string {
	var differences []string
	compare := func(name string, ours, theirs any) {
		if ours != theirs {
			differences = append(differences, fmt.Sprintf("%s is %#v, not %#v", name, theirs, ours))
		}
	}
	compare("tokens as the paper's", s.Rules.Paper, other.Rules.Paper)
	compare("numbers", s.Rules.Numbers, other.Rules.Numbers)
	compare("single-letters", s.Rules.SingleLetters, other.Rules.SingleLetters)
	compare("keep-case", s.Rules.KeepCase, other.Rules.KeepCase)
	compare("tokens by whitespace", s.Rules.Whitespace, other.Rules.Whitespace)
	compare("the checksum of lemmas", s.Lemmas, other.Lemmas)
	compare("layer", cmp.Or(s.Layer, "form"), cmp.Or(other.Layer, "form"))
	compare("collation", s.Collation, other.Collation)
	compare("min-posts", s.MinPosts, other.MinPosts)
	compare("keeping quotes", s.KeepQuotes, other.KeepQuotes)
	compare("min-posts for mail alone", s.MinPostsOfMail, other.MinPostsOfMail)
	compare("keeping repeats", s.KeepRepeats, other.KeepRepeats)
	compare("keeping code", s.KeepCode, other.KeepCode)
	compare("drop-outliers", s.DropOutliers, other.DropOutliers)
	return strings.Join(differences, "; ")
}
