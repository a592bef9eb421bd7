package seek

import (
	"bytes"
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
		data, s := draw(random.IntN(400)), draw(1+random.IntN(5))
		if got, want := Index([]byte(data), s), strings.Index(data, s); got != want {
			t.Fatalf("%q in %q: %d, want %d", s, data, got, want)
		}
	}
}

func TestBytesAgreeWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50_000 {
		around := bytes.Repeat([]byte{0x8A}, 402)
		data := around[1 : 1+random.IntN(400)]
		for i := range data {
			data[i] = "\x0A\x8B\x00"[random.IntN(3)]
			if random.IntN(150) == 0 {
				data[i] = 0x8A
			}
		}
		if Byte(data, 0x8A) != bytes.IndexByte(data, 0x8A) || LastByte(data, 0x8A) != bytes.LastIndexByte(data, 0x8A) {
			t.Fatalf("wrong about %q", data)
		}
	}
}
