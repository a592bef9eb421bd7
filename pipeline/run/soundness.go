package run

import (
	"errors"
	"fmt"
	"unicode"

	"wordburst/pipeline"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// These limits tell a result that is not of the input's language. They hold for inputs of leastWords or more.
const (
	leastWords     = 1000
	leastLonePosts = 20
	// mostUndecodable is a share of the words.
	mostUndecodable = 0.01
	// mostUnspaced is a share of the vocabulary's bytes.
	mostUnspaced = 0.25
)

// doubts returns the reasons why the counts of so many words would mislead. The dictionary may be nil.
func (t *task) doubts(account *pipeline.Account, length uint64, dictionary *token.Dictionary) (doubts []string) {
	words := int64(length) + account.RepeatedWords
	if lost := account.UndecodableWords; account.PostAccount != nil && !t.Lossy && words+lost >= leastWords && float64(lost) > mostUndecodable*float64(words+lost) {
		doubts = append(doubts, fmt.Sprintf("%d%% of the words do not decode, in %s: name the charset of posts that name none with --encoding (latin1, say), or drop those words with --lossy",
			100*lost/(words+lost), plural(account.UndecodablePosts, "post")))
	}
	if lost := account.ShortThreadWords; t.MinPosts == 0 && lost >= leastWords && lost > words && account.Dropped[source.ShortThread] >= leastLonePosts {
		doubts = append(doubts, fmt.Sprintf("%d%% of the words are in mail that no one answered, which is mostly spam, and is left out: "+
			"for a list of announcements add --min-posts 1, and to leave it out all the same, --min-posts 2", 100*lost/(words+lost)))
	}
	if dictionary != nil && t.Tokens != "whitespace" {
		if bytes, all := dictionary.Words().BytesIn(unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar); bytes >= leastWords && float64(bytes) > mostUnspaced*float64(all) {
			doubts = append(doubts, "the text is in Thai, Lao, Khmer or Burmese, whose spaces part clauses and not words: "+segmentFirst)
		}
	}
	return doubts
}

const segmentFirst = "put spaces between its words with a segmenter, and add --tokens whitespace"

// checkWords refuses a whole input that has no words, or whose counts would mislead. One that is being stored as a
// summary may be a part of a larger run, which a few bad posts must not end, so it gets a note.
func (t *task) checkWords(c *corpus, length uint64) error {
	if length == 0 {
		return t.whyNoWords(c)
	}
	if c.input.IsTokenised() {
		return nil
	}
	for _, doubt := range t.doubts(c.account, length, c.Dictionary) {
		if !t.out.StoresSummary() {
			return errors.New(doubt)
		}
		t.notef("Warning: %s.", doubt)
	}
	if bytes, all := c.Dictionary.Words().BytesIn(unicode.Han, unicode.Hiragana, unicode.Katakana); t.Tokens != "whitespace" && float64(bytes) > mostUnspaced*float64(all) {
		t.notef("Each Han letter is counted as a word, and so is each run of kana. For real words, %s.", segmentFirst)
	}
	return nil
}
