// Command goxz decodes standard input with wordburst's xz library, and discards it:
// what that library costs alone.
package main

import (
	"io"
	"log"
	"os"

	"github.com/mikelolasagasti/xz"
)

func main() {
	content, err := xz.NewReader(os.Stdin, 0)
	if err == nil {
		_, err = io.Copy(io.Discard, content)
	}
	if err != nil {
		log.Fatal(err)
	}
}
