package report

import (
	"cmp"
	"hash/fnv"
	"slices"

	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
)

// Floor is the number of uses from which a report knows the count of a word that has no row.
const Floor = 5

// rare lets a page say why a word has no row. It holds hashes, so that it lists no rare name or address.
type rare struct {
	MinCount uint64 `json:"min_count"`
	// Floor is the number of uses from which a word is among them, unless a word list leaves it out.
	Floor    uint64   `json:"floor"`
	HasLists bool     `json:"has_lists"`
	Hashes   []uint32 `json:"hashes,omitempty"` // FNV-1a
	Counts   []uint64 `json:"counts,omitempty"`
}

func rareOf(summary *recur.Summary, listed []fit.Row, scope Scope) rare {
	chosen := scope.Selection
	r := rare{MinCount: chosen.MinCount, Floor: scope.Floor, HasLists: chosen.Only != nil || len(chosen.Except) > 0}
	chosen.MinCount = scope.Floor
	hasRow := map[string]bool{}
	for _, row := range listed {
		hasRow[row.Text] = true
	}
	type entry struct {
		count uint64
		hash  uint32
	}
	var entries []entry
	for i := range summary.Words {
		if w := &summary.Words[i]; chosen.Has(w) && !hasRow[w.Text] {
			hash := fnv.New32a()
			hash.Write([]byte(w.Text))
			entries = append(entries, entry{w.Count, hash.Sum32()})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.hash, b.hash)) })
	if most := mostRare / scope.Corpora; len(entries) > most {
		r.Floor, entries = entries[most].count+1, entries[:most]
	}
	for _, e := range entries {
		r.Hashes, r.Counts = append(r.Hashes, e.hash), append(r.Counts, e.count)
	}
	return r
}
