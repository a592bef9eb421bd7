package pipeline_test

import (
	"context"
	"fmt"
	"go/build"
	"log"
	"path/filepath"

	"wordburst/pipeline"
	"wordburst/pipeline/fit"
	"wordburst/source/files"
)

// In Newton's Opticks, "prism" comes in bursts and "also" hardly does.
func Example() {
	ctx := context.Background()
	book := filepath.Join(build.Default.GOROOT, "src", "testdata", "Isaac.Newton-Opticks.txt")

	set, err := files.Open(ctx, []string{book}, files.Options{})
	check(err)
	defer set.Close()
	src := set.Source(set.Files...)
	defer src.Close()

	corpus, err := pipeline.Open(ctx, src, pipeline.Options{})
	check(err)
	defer corpus.Close()
	summary, err := corpus.Summarise(ctx, 100)
	check(err)

	chosen := fit.Selection{Only: map[string]bool{"prism": true, "also": true}}
	for _, row := range fit.Rows(summary, chosen, fit.Default) {
		fmt.Printf("%s: β = %.2f ± %.2f\n", row.Text, row.Beta, row.BetaSE)
	}
	// Output:
	// prism: β = 0.35 ± 0.03
	// also: β = 0.92 ± 0.08
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
