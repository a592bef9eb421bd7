package collate

import (
	"iter"
	"slices"
	"sort"

	"wordburst/source"
)

// SampleSize is enough to tell that two corpora share a few in a hundred of their posts.
const SampleSize = 512

// A Sample holds in order the least keys of some posts, so two samples can be compared and joined.
type Sample []Key

// Add returns the sample with more keys. It may reuse its storage.
func (s Sample) Add(keys ...Key) Sample {
	for _, key := range keys {
		if len(s) == SampleSize && key >= s[SampleSize-1] {
			continue
		} else if i, found := slices.BinarySearch(s, key); !found {
			s = slices.Insert(s, i, key)
			s = s[:min(len(s), SampleSize)]
		}
	}
	return s
}

// SampleOf samples the posts that have an id or a time, without which two alike need not be one.
func SampleOf(posts iter.Seq[*Post]) (sample Sample) {
	for p := range posts {
		if p.ID != "" {
			sample = sample.Add(p.Key() ^ p.Content)
		} else if p.Time != source.NoTime {
			sample = sample.Add(p.Fingerprint())
		}
	}
	return sample
}

// Shared returns how many keys two samples share, and how many the smaller has where both reach.
func (s Sample) Shared(other Sample) (shared, of int) {
	limit := ^Key(0)
	for _, sample := range []Sample{s, other} {
		if len(sample) == SampleSize {
			limit = min(limit, sample[SampleSize-1])
		}
	}
	for _, key := range s {
		if _, found := slices.BinarySearch(other, key); found {
			shared++
		}
	}
	within := func(sample Sample) int {
		return sort.Search(len(sample), func(i int) bool { return sample[i] > limit })
	}
	return shared, min(within(s), within(other))
}
