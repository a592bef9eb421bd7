package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"wordburst/internal/corpustest"
)

// BenchmarkProfile is the work that default.pgo records. It leaves out the
// corpora of the headline figures.
func BenchmarkProfile(b *testing.B) {
	folder, book := b.TempDir(), filepath.Join(corpustest.Dir(b, "books"), "war-and-peace.txt")
	packed, err := exec.Command("xz", "-c", book).Output()
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "book.xz"), packed, 0o600)
	}
	if err != nil {
		b.Fatal(err)
	}
	inputs := []string{corpustest.Dir(b, "r-devel"), book, filepath.Join(folder, "book.xz"), filepath.Join(corpustest.Dir(b, "forums"), "reddit")}
	for b.Loop() {
		for _, input := range inputs {
			if status := execute([]string{"analyze", input, "-o", filepath.Join(folder, "beta.tsv")}); status != 0 {
				b.Fatalf("%s: exit status %d", input, status)
			}
		}
	}
}
