package hugepage

import "testing"

func TestMakeRefusesPointers(t *testing.T) {
	type numbers struct {
		A uint64
		B [4]float32
	}
	if got := Make[numbers](1 << 17); len(got) != 1<<17 {
		t.Errorf("got %d values", len(got))
	}
	for name, allocate := range map[string]func(){
		"pointer": func() { Make[*int](1) },
		"string":  func() { Make[string](1) },
		"nested":  func() { Make[[2]struct{ Items []int }](1) },
	} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("a %s was taken", name)
				}
			}()
			allocate()
		}()
	}
}
