package run_test

import (
	"context"
	"fmt"
	"log"

	"wordburst/pipeline/run"
)

// This analyses a folder of mail, or a topic, and writes Parquet.
func Example() {
	result, err := run.Do(context.Background(), run.Request{
		Inputs:   []string{"archive/"}, // or "kafka://localhost:9092/posts"
		Outputs:  []string{"beta.parquet"},
		MinCount: 500,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Table.Len(), "words, from", result.Account.PostsUsed, "posts")
}
