// Command mockwords writes seeded lines with a given number of distinct rare words, each followed
// by a common one. One in eight of the rare words comes again, anywhere later.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
)

// The posts span three years, in seconds.
const start, span = 1_500_000_000, 100_000_000

func main() {
	words := flag.Int("words", 1000, "number of distinct rare words")
	perLine := flag.Int("line", 100, "number of them on a line")
	groups := flag.Int("groups", 0, "write each line as a JSON post, in one of so many groups")
	flag.Parse()
	random := rand.New(rand.NewPCG(1, 1))
	common := rand.NewZipf(random, 1.1, 2, 5000)
	out := bufio.NewWriterSize(os.Stdout, 1<<20)
	var text []byte
	for line, first := 0, 0; first < *words; line, first = line+1, first+*perLine {
		text = text[:0]
		for n := first; n < min(first+*perLine, *words); n++ {
			text = spell(spell(text, 'r', n), 'c', int(common.Uint64()))
			if n%8 == 7 {
				text = spell(text, 'r', random.IntN(n))
			}
		}
		if *groups == 0 {
			fmt.Fprintf(out, "%s\n", text)
			continue
		}
		thread := line / 8
		fmt.Fprintf(out, `{"id":"p%d","thread":"t%d","group":"g%d","author":"a%d","time":%d,"text":"%s"}`+"\n",
			line, thread, thread%*groups, random.IntN(1000), start + span*first / *words, text)
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

// spell appends a word of eight letters, which differs for each initial and each number below 26⁷.
func spell(text []byte, initial byte, number int) []byte {
	text = append(text, initial)
	for range 7 {
		text, number = append(text, 'a'+byte(number%26)), number/26
	}
	return append(text, ' ')
}
