package recur

import (
	"fmt"
	"strings"

	"wordburst/pipeline/token"
)

// Settings say how a summary's text was made. Only equal settings join.
type Settings struct {
	Rules token.Rules `json:"rules"`

	// These are zero for running text, unless its words were shuffled.
	Collation    string `json:"collation"`
	MinPosts     int    `json:"min_posts"`
	KeepQuotes   bool   `json:"keep_quotes"`
	DropOutliers bool   `json:"drop_outliers"`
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
	compare("numbers", s.Rules.Numbers, other.Rules.Numbers)
	compare("single-letters", s.Rules.SingleLetters, other.Rules.SingleLetters)
	compare("keep-case", s.Rules.KeepCase, other.Rules.KeepCase)
	compare("tokens by whitespace", s.Rules.Whitespace, other.Rules.Whitespace)
	compare("collation", s.Collation, other.Collation)
	compare("min-posts", s.MinPosts, other.MinPosts)
	compare("keeping quotes", s.KeepQuotes, other.KeepQuotes)
	compare("drop-outliers", s.DropOutliers, other.DropOutliers)
	return strings.Join(differences, "; ")
}
