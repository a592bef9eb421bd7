// Command mockreddit writes a seeded dump of Reddit comments, in order of time. Their words come from
// a Zipf vocabulary. Most answer a recent comment and some a far older one, and one in a hundred is boilerplate.
package main

import (
	"bufio"
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
)

const (
	phraseWords     = 5
	distinctPhrases = 1 << 20
	remembered      = 1 << 23 // comments that can be answered
	firstID         = 1 << 32
)

func main() {
	posts := flag.Int("posts", 1000, "number of comments")
	days := flag.Int("days", 30, "days that they span")
	words := flag.Float64("words", 25, "mean words in a comment, from 8")
	flag.Parse()
	random := rand.New(rand.NewPCG(1, 1))
	phrases := makePhrases(random)
	skewed := func(most int) int { return int(math.Pow(float64(most), random.Float64())) }
	out, threads := bufio.NewWriterSize(os.Stdout, 1<<20), make([]int64, min(*posts, remembered))
	var line []byte
	add := func(text string, number int64, base int) {
		line = strconv.AppendInt(append(line, text...), number, base)
	}
	for post := range *posts {
		thread, parent := int64(post), post-skewed(remembered)
		if parent >= 0 && random.IntN(12) > 0 {
			thread = threads[parent%remembered]
		}
		threads[post%remembered], line = thread, line[:0]
		add(`{"id":"`, firstID+int64(post), 36)
		add(`","link_id":"t3_`, thread, 36)
		if thread == int64(post) || random.IntN(3) == 0 {
			add(`","parent_id":"t3_`, thread, 36)
		} else {
			add(`","parent_id":"t1_`, firstID+int64(parent), 36)
		}
		add(`","author":"user`, int64(random.IntN(1+skewed(*posts/4+1))), 10)
		add(`","subreddit":"group`, thread*7919%10_007, 10)
		add(`","created_utc":`, 1.5e9+int64(post)*int64(*days)*86400/int64(*posts), 10)
		line = append(line, `,"body":"`...)
		boilerplate := random.IntN(100) == 0
		for i := range 1 + int(random.ExpFloat64()*(*words/phraseWords-0.5)) {
			if !boilerplate {
				i = random.IntN(distinctPhrases)
			}
			line = append(line, phrases[i]...)
		}
		_, _ = out.Write(append(line, "\"}\n"...)) // Flush reports the error
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

func makePhrases(random *rand.Rand) (phrases [][]byte) {
	zipf := rand.NewZipf(random, 1.4, 8, 500_000)
	for range distinctPhrases {
		var phrase []byte
		for range phraseWords {
			for rank := zipf.Uint64() + 26; rank > 0; rank /= 26 {
				phrase = append(phrase, 'a'+byte(rank%26))
			}
			phrase = append(phrase, ' ')
		}
		phrases = append(phrases, phrase)
	}
	return phrases
}
