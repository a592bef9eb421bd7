package seek

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestIndexAgreesWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(n int) string {
		text := make([]byte, n)
		for i := range text {
			text[i] = "abc\xFF"[random.IntN(4)]
		}
		return string(text)
	}
	for range 50_000 {
		data, s := draw(random.IntN(200)), draw(1+random.IntN(5))
		if got, want := Index([]byte(data), s), strings.Index(data, s); got != want {
			t.Fatalf("%q in %q: %d, want %d", s, data, got, want)
		}
	}
}
