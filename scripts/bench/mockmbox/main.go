// Command mockmbox writes a seeded mbox of a given number of posts, each of 200
// words from a Zipf vocabulary, in threads that overlap in time.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"time"
)

const (
	lineWords, postLines = 10, 20
	distinctLines        = 1 << 20
	openThreads          = 500
)

func main() {
	posts := flag.Int("posts", 1000, "number of posts")
	flag.Parse()
	random := rand.New(rand.NewPCG(1, 1))
	lines := makeLines(random)
	out := bufio.NewWriterSize(os.Stdout, 1<<20)
	var references [openThreads][]byte
	for post := range *posts {
		thread := &references[random.IntN(openThreads)]
		if random.IntN(8) == 0 {
			*thread = nil
		}
		sent := time.Unix(1e9+int64(post)*60, 0).UTC()
		fmt.Fprintf(out, "From - %s\nFrom: user%d@example.org\nDate: %s\nMessage-ID: <%d@example.org>\nReferences:%s\n\n",
			sent.Format(time.ANSIC), random.IntN(10_000), sent.Format(time.RFC1123Z), post, *thread)
		*thread = fmt.Appendf(*thread, " <%d@example.org>", post)
		for range postLines {
			_, _ = out.Write(lines[random.IntN(distinctLines)]) // Flush reports the error
		}
		_ = out.WriteByte('\n')
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

func makeLines(random *rand.Rand) (lines [][]byte) {
	zipf := rand.NewZipf(random, 1.2, 2.7, 500_000)
	for range distinctLines {
		var line []byte
		for range lineWords {
			for rank := zipf.Uint64() + 26; rank > 0; rank /= 26 {
				line = append(line, 'a'+byte(rank%26))
			}
			line = append(line, ' ')
		}
		line[len(line)-1] = '\n'
		lines = append(lines, line)
	}
	return lines
}
