package ascii

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"testing"
	"unicode/utf8"
)

func TestAgreesWithPatterns(t *testing.T) {
	const alphabet = "  \n\t/09:@AZ[`az{~\x7Fé"
	patterns := map[string]func([]byte) int{`[0-9]`: CountDigits, `[^\x00- ]+`: CountWords, ` [a-z]`: CountPlainWords}
	capital, invisible := regexp.MustCompile(`[A-Z]`), regexp.MustCompile(`[^!-~]`)
	random := rand.New(rand.NewPCG(1, 1))
	for pattern, count := range patterns {
		for matcher, i := regexp.MustCompile(pattern), 0; i < 2000; i++ {
			text := make([]byte, random.IntN(1+random.IntN(400)))
			for i := range text {
				text[i] = alphabet[random.IntN(len(alphabet))]
			}
			if count(text) != len(matcher.FindAll(text, -1)) || IsGraphic(text) == invisible.Match(text) ||
				!bytes.Equal(AppendLower(nil, text), capital.ReplaceAllFunc(text, bytes.ToLower)) || ValidUTF8(text) != utf8.Valid(text) {
				t.Fatalf("wrong about %q (%s)", text, pattern)
			}
		}
	}
}

func TestHasEarly(t *testing.T) {
	for length := range 40 {
		for at := range length {
			text := bytes.Repeat([]byte{'>' ^ 1}, length)
			text[at] = '>'
			if HasEarly(text, '>') != (at < 24) || HasEarly(text, '>'|0x80) {
				t.Errorf("wrong about %q", text)
			}
		}
	}
}
