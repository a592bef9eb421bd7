package token

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"wordburst/internal/corpustest"
)

var allRules = []Rules{{}, {Paper: true}, {Numbers: true, SingleLetters: true, KeepCase: true}, {Whitespace: true}}

var pieces = []string{
	" ", " ", " ", "\n", ",", "_", "=", "\x00", "\t", "-", "--", "'", "*", "#", "7", "a", "I", "x", "The", "the", "Σ", "word",
	"—", "’", "\u00AD", "\u00A0", "\u2010", "\u0301", "\u0338", "\u3000", "红", "楼", "\u4DC0", "\uF900", "。", "〃", "々", "\xE3\x80", "か", "\u1100", "\u1161",
	"http://", "www.", "@", ".", ":", "\x1b[1m", "\u00AD\n", "l'", "l·l", "ﬁ", "İ",
	"слово", "\uFFFD", "\xE4", "\xE4\xB8", "\x80", "\xFF", "abcdefghijklmnopqrstuvwxyz",
}

// awkwardText mixes the characters that the rules treat specially, with some very long runs.
func awkwardText(random *rand.Rand, length int) (text []byte) {
	palette := pieces[random.IntN(len(pieces)/2)*random.IntN(2):] // half of the texts may have no ASCII separator
	for len(text) < length {
		repeats := 1
		if random.IntN(2000) == 0 {
			repeats += random.IntN(blockBytes)
		}
		text = append(text, strings.Repeat(palette[random.IntN(len(palette))], repeats)...)
	}
	return text
}

// tokenizers returns one for each set of rules and kernels. They keep their caches from text to text.
func tokenizers() (all []*Tokenizer) {
	for _, rules := range allRules {
		for _, k := range availableKernels() {
			tokenizer := NewTokenizer(rules, NewDictionary())
			tokenizer.scanner.kernels = k
			if tokenizer.filter != nil {
				tokenizer.filter.kernels = k
			}
			all = append(all, tokenizer)
		}
	}
	return all
}

func checkAgainstRules(t *testing.T, tokenizer *Tokenizer, text []byte) {
	t.Helper()
	var got, want []string
	undecodable := newSplitter(tokenizer.splitter.Rules).split(filtered(tokenizer, text), func(word []byte) { want = append(want, string(word)) })
	tokenizer.Undecodable = 0
	ids := tokenizer.Append(nil, text)
	words := tokenizer.dictionary.Words()
	for _, id := range ids {
		got = append(got, string(words.At(id)))
	}
	if !slices.Equal(got, want) || tokenizer.Undecodable != undecodable {
		t.Fatalf("%+v on %.200q: %d words and %d undecodable, want %d and %d",
			tokenizer.splitter.Rules, text, len(got), tokenizer.Undecodable, len(want), undecodable)
	}
}

func TestTokenizerAgreesWithRules(t *testing.T) {
	random, all := rand.New(rand.NewPCG(1, 2)), tokenizers()
	for i := range 400 {
		text := awkwardText(random, []int{random.IntN(200), blockBytes - 70 + i%200, random.IntN(4 * blockBytes)}[i%3])
		for _, tokenizer := range all {
			checkAgainstRules(t, tokenizer, text)
		}
	}
}

func TestPiecesGetTheirOwnWords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, tokenizer := range tokenizers() {
		var text, wantWords []byte
		var got, want []Piece
		for range 100 {
			own := append(awkwardText(random, random.IntN(1+random.IntN(3000))), " \n"...)
			text = append(text, own...)
			piece := Piece{End: len(text)}
			got = append(got, piece)
			piece.Undecodable = newSplitter(tokenizer.splitter.Rules).split(filtered(tokenizer, own), func(word []byte) {
				piece.Words, wantWords = piece.Words+1, append(append(wantWords, word...), ' ')
			})
			want = append(want, piece)
		}
		ids := tokenizer.AppendPieces(nil, text, got)
		if gotWords := tokenizer.dictionary.Words().Append(nil, ids, ' '); !slices.Equal(got, want) || !slices.Equal(gotWords, wantWords) {
			t.Fatalf("%+v: got %v, want %v", tokenizer.splitter.Rules, got, want)
		}
	}
}

func TestTokenizerSurvivesAFullCache(t *testing.T) {
	var text bytes.Buffer
	for i := range maxLists / 2 { // each stretch holds two words
		fmt.Fprintf(&text, "a%d--b%d ", i, i%100)
	}
	checkAgainstRules(t, NewTokenizer(Rules{Numbers: true}, NewDictionary()), text.Bytes())
}

func FuzzTokenizer(f *testing.F) {
	f.Add([]byte(strings.Join(pieces, "")), uint16(0))
	f.Add([]byte("one 红楼梦 two--three"), uint16(blockBytes-6))
	all := tokenizers()
	f.Fuzz(func(t *testing.T, text []byte, indent uint16) {
		text = append(bytes.Repeat([]byte{' '}, int(indent)%(blockBytes+1)), text...)
		for _, tokenizer := range all {
			checkAgainstRules(t, tokenizer, text)
		}
	})
}

func TestCutKeepsTheWords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 1500 {
		rules := allRules[i%len(allRules)]
		text := bytes.ToValidUTF8(awkwardText(random, random.IntN(300)), nil)
		if i%11 == 0 {
			length := cutWindow
			if !rules.isStandard() { // no link can be too long
				length = longestLink
			}
			text = append(text, strings.Repeat(strings.ToValidUTF8(pieces[random.IntN(len(pieces))], "x"), length)...)
		}
		cut := rules.Cut(text)
		text = append(text, awkwardText(random, 20)...)
		if !slices.Equal(append(rules.Words(text[:cut]), rules.Words(text[cut:])...), rules.Words(text)) {
			t.Fatalf("%+v: cutting %.400q at %d changes its words", rules, text, cut)
		}
	}
	for _, rules := range allRules {
		if rules.Cut(bytes.Repeat([]byte("x"), 2*longestLink)) == 0 {
			t.Errorf("%+v: an endless run is never cut", rules)
		}
	}
}

func TestDictionaryGivesEachWordOneID(t *testing.T) {
	const n = 300_000 // enough to grow twice
	dictionary := NewDictionary()
	var ids [4][n]uint32
	var group sync.WaitGroup
	for worker := range ids {
		group.Go(func() {
			for i := range n {
				ids[worker][i] = dictionary.ID(fmt.Append(nil, i))
			}
		})
	}
	group.Wait()
	words := dictionary.Words()
	if words.Len() != n || ids[0] != ids[1] || ids[0] != ids[2] || ids[0] != ids[3] {
		t.Fatalf("the workers disagree; %d words", words.Len())
	}
	for i, id := range ids[0] {
		if found, _ := dictionary.Lookup(fmt.Sprint(i)); string(words.At(id)) != fmt.Sprint(i) || found != id {
			t.Fatalf("word %d reads back as %q", i, words.At(id))
		}
	}
}

func BenchmarkTokenizer(b *testing.B) {
	text, err := os.ReadFile(corpustest.Opticks(b))
	if err != nil {
		b.Fatal(err)
	}
	for i, name := range []string{"plain", "AVX2", "AVX-512"}[:len(availableKernels())] {
		b.Run(name, func(b *testing.B) {
			tokenizer := tokenizers()[i]
			b.SetBytes(int64(len(text)))
			for ids := []uint32(nil); b.Loop(); {
				ids = tokenizer.Append(ids[:0], text)
			}
		})
	}
}

func filtered(tokenizer *Tokenizer, text []byte) []byte {
	if tokenizer.filter == nil {
		return text
	}
	return newFilter(plainKernels).apply(text)
}

func TestUsesBeforePunctuationAreMarked(t *testing.T) {
	const text = "One, two three. “Four” (five) six—seven! 红楼。 it’s eight"
	tokenizer := NewTokenizer(Rules{}, NewDictionary())
	tokenizer.MarkStops = true
	for range 2 { // the second time from the cache
		stops := Stops(nil, tokenizer.Append(nil, []byte(text)))
		if got := string(tokenizer.dictionary.Words().Append(nil, stops, ' ')); got != "one three four five seven 楼 " {
			t.Errorf("got %q", got)
		}
	}
}
