package spill

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type record struct {
	key  uint64
	data []byte
}

func randomRecords(random *rand.Rand, n int) (records []record) {
	mask := []uint64{0, 7, 0xFF00FF, 1<<64 - 1}[random.IntN(4)]
	for range n {
		data := make([]byte, random.IntN(40))
		if random.IntN(3000) == 0 {
			data = make([]byte, 300_000)
		}
		for i := range data {
			data[i] = byte(random.IntN(3))
		}
		records = append(records, record{random.Uint64() & mask, data})
	}
	return records
}

func wantRecords(t *testing.T, got Records, want []record) {
	t.Helper()
	for key, data := range got.All() {
		if len(want) == 0 || key != want[0].key || !bytes.Equal(data, want[0].data) {
			t.Fatalf("wrong record, with %d to go", len(want))
		}
		want = want[1:]
	}
	if len(want) > 0 {
		t.Fatalf("%d records are missing", len(want))
	}
}

func TestSorterIsAStableSort(t *testing.T) {
	for seed := range uint64(40) {
		random, budget := rand.New(rand.NewPCG(seed, 0)), &Budget{}
		byLength := func(a, b []byte) int { return len(a) - len(b) }
		tie := []Tie{nil, byLength}[seed%2]
		records := randomRecords(random, []int{0, 1, 30, 15_000}[random.IntN(4)])
		sorter := budget.NewSorter(1<<(10+random.IntN(14)), tie)
		for _, r := range records {
			sorter.Add(r.key, r.data)
		}
		slices.SortStableFunc(records, func(a, b record) int {
			if a.key == b.key && tie != nil {
				return tie(a.data, b.data)
			}
			return cmp.Compare(a.key, b.key)
		})
		sorted := sorter.Sort()
		wantRecords(t, sorted, records)
		wantRecords(t, sorted, records)
		budget.Close()
		if budget.Err() != nil || DiskUsed() != 0 {
			t.Fatalf("seed %d: %v, with %d bytes left on disk", seed, budget.Err(), DiskUsed())
		}
	}
}

func TestLogGivesItsSections(t *testing.T) {
	budget := &Budget{}
	defer budget.Close()
	log, records := budget.NewLog(), randomRecords(rand.New(rand.NewPCG(1, 0)), 30_000)
	starts := []int64{0}
	for _, r := range records {
		log.Add(r.key, r.data)
		starts = append(starts, log.Len())
	}
	for _, span := range [][2]int{{0, 30_000}, {5, 5}, {100, 20_000}, {29_999, 30_000}} {
		wantRecords(t, log.Section(starts[span[0]], starts[span[1]]), records[span[0]:span[1]])
	}
	if used := DiskUsed(); used <= log.Len()-writeBytes || used > log.Len() {
		t.Errorf("a log of %d bytes takes %d on disk", log.Len(), used)
	}
}

func TestArrayIsASlice(t *testing.T) {
	budget, random := &Budget{}, rand.New(rand.NewPCG(1, 0))
	defer budget.Close()
	want := make([]int64, 20*pageItems)
	array := NewArray[int64](budget, 3*8*pageItems, len(want))
	for range 5000 {
		i, j := random.Int32N(int32(len(want))), random.Int32N(int32(len(want)))
		want[i] = random.Int64()
		array.Set(i, want[i])
		if got := array.Get(j); got != want[j] {
			t.Fatalf("at %d: %d, want %d", j, got, want[j])
		}
	}
	if budget.Err() != nil || DiskUsed() == 0 {
		t.Errorf("%v, with %d bytes on disk", budget.Err(), DiskUsed())
	}
}

func TestAFailedWriteIsKept(t *testing.T) {
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, filepath.Join(t.TempDir(), "absent"))
	}
	budget := &Budget{}
	log := budget.NewLog()
	log.Add(1, make([]byte, writeBytes))
	if err := budget.Err(); log.Records().Cursor().Valid() || err == nil || !strings.Contains(err.Error(), "set TMPDIR") {
		t.Errorf("got %v", err)
	}
}

func TestRequireNamesEnough(t *testing.T) {
	if err := Require(100<<20, 50, "it", 70<<20); err == nil || !strings.Contains(err.Error(), "--memory 144MiB") {
		t.Errorf("got %v", err)
	} else if err = cmp.Or(Require(144<<20, 50, "it", 70<<20), Require(1, 50, "it", 1<<20)); err != nil {
		t.Error(err)
	}
}
