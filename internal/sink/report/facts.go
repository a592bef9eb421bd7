package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/dustin/go-humanize"

	"wordburst/pipeline"
	"wordburst/pipeline/shape"
	"wordburst/pipeline/study"
	"wordburst/source"
)

// A Fact is one line of a corpus in figures.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

var reasons = map[source.Reason]string{
	source.Malformed:    "unreadable",
	source.TooLarge:     "too large",
	source.TooDeep:      "nested too deeply",
	source.Deleted:      "deleted at the source",
	source.Bot:          "by a bot",
	source.NotAPost:     "a notice or other row that is no post",
	source.Digest:       "a digest, whose posts count by themselves",
	source.NotSelected:  "not chosen by --where",
	source.OutsideDates: "outside the dates",
	source.Duplicate:    "a repeat of another",
	source.ShortThread:  "thread too short",
	source.Outlier:      "outlying thread",
}

func count[N int | int64 | uint64](name string, n N) Fact {
	return Fact{name, humanize.Comma(int64(n))}
}

func factsOf(ctx context.Context, s *study.Study, account *pipeline.Account) ([]Fact, error) {
	f, err := s.Figures(ctx)
	facts := []Fact{count("Words", f.Words), count("Distinct words", f.Distinct), count("Words in the table", f.Rows)}
	if f.Fitted < f.Rows {
		facts = append(facts, count("With no fit", f.Rows-f.Fitted))
	}
	if f.Fitted > 0 {
		facts = append(facts, count("With a poor fit", f.Poor),
			Fact{"Median β", fmt.Sprintf("%.2f", f.Beta.Median())},
			Fact{"Median R² of the fits", fmt.Sprintf("%.3f", f.Models[shape.Weibull].R2.Median())})
	}
	return append(facts, accountFacts(account)...), err
}

// accountFacts leaves out the list of outlying threads, which names them by message id.
func accountFacts(account *pipeline.Account) (facts []Fact) {
	if account == nil {
		return nil
	} else if account.PostAccount != nil {
		facts = []Fact{count("Threads", account.Threads), count("Posts read", account.PostsRead), count("Posts used", account.PostsUsed)}
		for _, reason := range slices.Sorted(maps.Keys(account.Dropped)) {
			facts = append(facts, count("Posts dropped: "+cmp.Or(reasons[reason], string(reason)), account.Dropped[reason]))
		}
	}
	words := []Fact{
		count("Words dropped: did not decode", account.UndecodableWords),
		count("Words dropped: repeated passages", account.RepeatedWords),
		count("Words dropped: code", account.CodeWords),
	}
	return append(facts, slices.DeleteFunc(words, func(f Fact) bool { return f.Value == "0" })...)
}
