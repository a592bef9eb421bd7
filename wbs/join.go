package wbs

import (
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"wordburst/pipeline"
	"wordburst/pipeline/recur"
)

// A Joiner joins summary files in the order in which they are added.
type Joiner struct {
	stats pipeline.Stats
	names map[uint64]string // by fingerprint
	// Each part joins twice as many files as the next, so many small files cost n log n.
	parts []*recur.Summary
}

// Add appends a file. It refuses one that would make the result wrong.
func (j *Joiner) Add(name string, f File) error {
	if strings.HasPrefix(f.Summary.Settings.Collation, "random-") {
		return fmt.Errorf("%s is shuffled (%s), and shuffled parts do not make a shuffled whole", name, f.Summary.Settings.Collation)
	}
	if j.names == nil {
		j.names = map[uint64]string{}
	} else if difference := j.parts[0].Settings.Difference(f.Summary.Settings); difference != "" {
		return fmt.Errorf("%s was made under other settings than the summaries before it (%s): make them all alike", name, difference)
	}
	id := fingerprint(f.Summary)
	if earlier, found := j.names[id]; found {
		return fmt.Errorf("%s is the same summary as %s, so its text would count twice: leave one out", name, earlier)
	}
	j.names[id], j.parts = name, append(j.parts, f.Summary)
	j.stats.Add(f.Stats)
	for n := len(j.names); n%2 == 0; n /= 2 {
		if err := j.joinLast(); err != nil {
			return err
		}
	}
	return nil
}

// File returns the join of all files added, of which there must be one or more.
func (j *Joiner) File() (File, error) {
	for len(j.parts) > 1 {
		if err := j.joinLast(); err != nil {
			return File{}, err
		}
	}
	return File{j.parts[0], &j.stats}, nil
}

func (j *Joiner) joinLast() error {
	n := len(j.parts)
	joined, err := recur.Join(j.parts[n-2], j.parts[n-1])
	if err == nil {
		j.parts = append(j.parts[:n-2], joined)
	}
	return err
}

func fingerprint(s *recur.Summary) uint64 {
	hash := s.Length
	for i := range s.Words {
		w := &s.Words[i]
		for _, n := range [...]uint64{xxhash.Sum64String(w.Text), w.Count, w.First, w.Last, w.Squares.Lo} {
			hash = (hash<<5 | hash>>59 ^ n) * 0x9E3779B97F4A7C15
		}
	}
	return hash
}
