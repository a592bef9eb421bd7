// Package mockforum simulates a forum with bursts in it, for the demo and for tests.
// Its words are the lexicon's, under the paper's model, so its posts mean nothing.
package mockforum

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"wordburst/internal/pipeline/lexicon"
	"wordburst/internal/pipeline/simulate"
)

const (
	postWords   = 60
	threadPosts = 12
	authors     = 300
	// One post in topicShare uses the word of a burst under way.
	topicShare = 4
)

// A Post marshals to the schema of docs/json-lines.md.
type Post struct {
	ID      string    `json:"id"`
	Thread  string    `json:"thread"`
	Time    time.Time `json:"time"`
	Author  string    `json:"author"`
	Text    string    `json:"text"`
	Subject string    `json:"subject,omitempty"`
}

// Posts yields posts without end, always the same. topic names the words that burst
// in the nth post, or none, and clock gives that post's time.
func Posts(topic func(n int) string, clock func(n int) time.Time) iter.Seq[Post] {
	return func(yield func(Post) bool) {
		random := rand.New(rand.NewPCG(1, 1))
		model, n := newModel(random), 0
		var words []string
		for _, word := range model.Uses() {
			words = append(words, model.Words[word].Text)
			if len(words) < postWords {
				continue
			}
			if at, used := random.IntN(postWords), random.IntN(topicShare) == 0; used && topic(n) != "" {
				words[at] = topic(n)
			}
			author := fmt.Sprint("user", random.IntN(authors))
			if !yield(Post{ID: fmt.Sprint("post", n), Thread: fmt.Sprint("thread", n/threadPosts), Time: clock(n), Author: author, Text: strings.Join(words, " ")}) {
				return
			}
			words, n = words[:0], n+1
		}
	}
}

// newModel gives the words Zipf's frequencies, and makes the concrete ones burstier.
func newModel(random *rand.Rand) simulate.Model {
	english, model := lexicon.English(), simulate.Model{Length: simulate.MaxLength, Seed: 1}
	texts := slices.Sorted(maps.Keys(english))
	random.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
	for rank, text := range texts[:1500] {
		beta := 0.3 + 0.12*float64(english.Class(text)) + 0.2*random.Float64()
		model.Words = append(model.Words, simulate.Word{Text: text, Beta: beta, MeanGap: 6 * float64(rank+30)})
	}
	return model
}
