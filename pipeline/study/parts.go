package study

import (
	"cmp"
	"fmt"
	"strconv"

	"wordburst/pipeline/track"
)

// Parts names the parts over which dispersion is measured: "files", "threads", or
// a number of equal stretches. Empty or "auto" takes the first of threads and files
// that the text has several of, else 64 stretches.
type Parts string

const (
	defaultStretches = 64
	maxStretches     = 1_000_000
)

// Validate reports a name that means nothing.
func (p Parts) Validate() error {
	if n := p.stretches(); p.isAuto() || p == "files" || p == "threads" || n >= 2 && n <= maxStretches {
		return nil
	}
	return fmt.Errorf("%q is not auto, files, threads, or a number from 2 to %d", p, maxStretches)
}

func (p Parts) isAuto() bool { return p == "" || p == "auto" }

func (p Parts) stretches() int {
	n, _ := strconv.Atoi(string(p))
	return n
}

// of returns the parts of a text, and what they are.
func (p Parts) of(text *track.Text) (*track.Partition, string) {
	if text.HasPosts() && (p.isAuto() || p == "threads") {
		if threads := text.Threads(); threads.Len() > 1 || !p.isAuto() {
			return threads, "threads"
		}
	}
	if p.isAuto() || p == "files" {
		if files := text.Files(); files.Len() > 1 || !p.isAuto() {
			return files, "files"
		}
	}
	return track.Stretches(text.Length(), cmp.Or(p.stretches(), defaultStretches)), "equal stretches"
}

// DescribeParts returns the number and kind of the parts of a study that has positions.
func (s *Study) DescribeParts() (n int, kind string) {
	parts, kind := s.Options.Parts.of(s.Text())
	return parts.Len(), kind
}
