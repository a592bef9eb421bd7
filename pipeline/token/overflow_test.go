package token

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode"
)

func TestAnOverflowingDictionaryNumbersEachWordOnce(t *testing.T) {
	const words = 30_000
	spell := func(n int) string { return strings.Repeat("ก", n%50) + strconv.Itoa(n) }
	d := NewDictionaryWithin(64 << 10)
	defer d.Close()
	var group sync.WaitGroup
	for seed := range uint64(3) {
		group.Go(func() {
			order, next := rand.New(rand.NewPCG(seed, 0)).Perm(words), 0
			for next < words {
				ids := d.AppendIDs(nil, 100, func() []byte { next++; return []byte(spell(order[next-1])) })
				for i, id := range ids {
					if got, want := string(d.Words().At(id)), spell(order[next-100+i]); got != want || d.ID([]byte(want)) != id {
						t.Errorf("id %d is %q, want %q", id, got, want)
					}
				}
			}
		})
	}
	group.Wait()
	var thai, all int
	for n := range words {
		all, thai = all+len(spell(n)), thai+len(spell(n))*min(n%50, 1)
		if id, found := d.Lookup(spell(n)); !found || string(d.Words().At(id)) != spell(n) {
			t.Fatalf("%q is lost", spell(n))
		}
	}
	_, found := d.Lookup("absent")
	if gotThai, gotAll := d.Words().BytesIn(unicode.Thai); found || !d.Overflows() || d.Err() != nil || d.Words().Len() != words || gotThai != thai || gotAll != all {
		t.Errorf("%d words of %d and %d bytes, want %d of %d and %d; error %v", d.Words().Len(), gotThai, gotAll, words, thai, all, d.Err())
	}
}

func fill(d *Dictionary, format string, words int) {
	n := 0
	d.AppendIDs(nil, words, func() []byte { n++; return fmt.Appendf(nil, format, n) })
}

func TestADictionaryRefusesMoreWordsThanItsMemoryHolds(t *testing.T) {
	d := NewDictionaryWithin(16 << 20)
	defer d.Close()
	fill(d, "%x", 900_000)
	if d.Err() != nil {
		t.Fatal(d.Err())
	}
	fill(d, "z%x", 100_000)
	if err := fmt.Sprint(d.Err()); !strings.Contains(err, "--memory 32MiB") {
		t.Errorf("the error is %s", err)
	}
}

func TestADictionaryReportsAFailedFile(t *testing.T) {
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, filepath.Join(t.TempDir(), "absent"))
	}
	d := NewDictionaryWithin(1 << 20)
	defer d.Close()
	fill(d, "%0200d", 30_000)
	for id := range uint32(d.Words().Len()) {
		d.Words().At(id)
	}
	if err := fmt.Sprint(d.Err()); !strings.Contains(err, "TMPDIR") {
		t.Errorf("the error is %s", err)
	}
}
