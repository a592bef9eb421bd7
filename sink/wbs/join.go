package wbs

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/recur"
)

// A Joiner joins summary files in the order in which they are added.
type Joiner struct {
	account  pipeline.Account
	added    []added
	samplers map[collate.Key]int // the file whose sample has each key
	// Each part joins twice as many files as the next, so many small files cost n log n.
	parts []*recur.Summary
}

// added is what is remembered of a file once it is joined.
type added struct {
	name        string
	fingerprint uint64
	sample      collate.Sample
	trace
}

// Add appends a file. It refuses one that would make the result wrong.
func (j *Joiner) Add(name string, f File) error {
	if strings.HasPrefix(f.Summary.Settings.Collation, "random-") {
		return fmt.Errorf("%s is shuffled (%s), and shuffled parts do not make a shuffled whole", name, f.Summary.Settings.Collation)
	}
	if len(j.parts) > 0 {
		if difference := j.parts[0].Settings.Difference(f.Summary.Settings); difference != "" {
			return fmt.Errorf("%s was made under other settings than the summaries before it (%s): make them all alike", name, difference)
		}
	}
	file := added{name, fingerprint(f.Summary), f.Account.Sample, traceOf(f.Summary)}
	if err := cmp.Or(j.checkOverlap(file, f.Summary), j.checkPosts(file)); err != nil {
		return err
	}
	j.added, j.parts = append(j.added, file), append(j.parts, f.Summary)
	j.account.Add(f.Account)
	for n := len(j.added); n%2 == 0; n /= 2 {
		if err := j.joinLast(); err != nil {
			return err
		}
	}
	return nil
}

func (j *Joiner) checkOverlap(file added, summary *recur.Summary) error {
	const contained = "the text of %s is already in %s, so it would count twice: leave one out"
	for _, earlier := range j.added {
		if earlier.fingerprint == file.fingerprint {
			return fmt.Errorf("%s is the same summary as %s, so its text would count twice: leave one out", file.name, earlier.name)
		} else if _, found := earlier.within(summary); found {
			return fmt.Errorf(contained, earlier.name, file.name)
		}
	}
	var start uint64
	for _, part := range j.parts {
		if offset, found := file.within(part); found {
			return fmt.Errorf(contained, file.name, j.nameAfter(start+offset))
		}
		start += part.Length
	}
	return nil
}

// checkPosts allows the few posts that two forums share by cross-posting, and remembers the file's sample.
func (j *Joiner) checkPosts(file added) error {
	const mostShared, leastEvidence = 0.05, 3
	if j.samplers == nil {
		j.samplers = map[collate.Key]int{}
	}
	for _, key := range file.sample {
		i, met := j.samplers[key]
		j.samplers[key] = len(j.added)
		if !met || i == len(j.added) {
			continue
		} else if shared, of := file.sample.Shared(j.added[i].sample); shared >= leastEvidence && float64(shared) > mostShared*float64(of) {
			return fmt.Errorf("%s and %s share about %d%% of their posts, which would count twice: analyse their archives in one run, or part them with --since and --until",
				j.added[i].name, file.name, 100*shared/of)
		}
	}
	return nil
}

// nameAfter returns the file in which the joined text goes on after so many words.
func (j *Joiner) nameAfter(words uint64) string {
	i := 0
	for ; words >= j.added[i].length; i++ {
		words -= j.added[i].length
	}
	return j.added[i].name
}

// File returns the join of all files added, of which there must be one or more.
func (j *Joiner) File() (File, error) {
	for len(j.parts) > 1 {
		if err := j.joinLast(); err != nil {
			return File{}, err
		}
	}
	return File{j.parts[0], &j.account}, nil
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
