package job

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"wordburst/pipeline"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// chunkOf makes a post of each line, whose fields are its words and parents.
func chunkOf(text string, n uint64, dictionary *token.Dictionary) (parsed pipeline.Parsed, words []string) {
	parsed = pipeline.Parsed{Undecodable: int(uint32(n) >> 1), Dropped: map[source.Reason]int64{source.Reason(text): int64(n)}, Posts: []collate.Post{}}
	for line := range strings.Lines(text) {
		post := collate.Post{
			ID: line, Parents: []collate.Key{}, Origin: &collate.Origin{File: "file", Group: line[:len(line)/2]},
			ThreadID: collate.Key(n), Subject: collate.Key(n + 1), Author: collate.Key(n + 2), Content: collate.Key(n + 3),
			Time: int64(-n), Offset: int64(n >> 1), Start: int64(n >> 2), Undecodable: uint32(n), Unthreaded: len(line)%2 == 0,
		}
		for word := range strings.FieldsSeq(line) {
			word = word[:min(len(word), token.MaxWordBytes)]
			parsed.IDs = dictionary.AppendIDs(parsed.IDs, 1, func() []byte { return []byte(word) })
			words, post.Parents, post.Words = append(words, word), append(post.Parents, collate.Key(n>>len(word))), post.Words+1
		}
		parsed.Posts = append(parsed.Posts, post)
	}
	return parsed, words
}

// FuzzPack checks both halves of what the decoder rests on: it gives back whatever
// was encoded, and no other bytes get past a pack's hash to reach it.
func FuzzPack(f *testing.F) {
	f.Add("the tide is in\nthe tide is out\n", uint64(1), uint(0), []byte{0xFF})
	f.Add("", uint64(1<<63), uint(3), []byte{})
	f.Add("\n\x00 é\xff", uint64(1<<64-1), uint(40), []byte("\x80\x80\x80\x80"))
	c := &cache{folder: f.TempDir(), options: pipeline.Options{Memory: 1 << 20}, report: newReport(nil)}
	f.Fuzz(func(t *testing.T, text string, n uint64, at uint, damage []byte) {
		c.Packs = map[packID]packInfo{}
		w, stored := &packWriter{cache: c, dictionary: token.NewDictionary()}, &chunk{}
		want, words := chunkOf(text, n, w.dictionary)
		if err := w.add(t.Context(), stored, n, &want, 0); err != nil {
			t.Fatal(err)
		} else if err := w.flush(); err != nil {
			t.Fatal(err)
		}
		defer os.Remove(c.packPath(stored.Pack))

		var reader packReader
		var got pipeline.Parsed
		dictionary := token.NewDictionary()
		if err := reader.open(c, stored.Pack, dictionary); err != nil {
			t.Fatal(err)
		}
		reader.read(stored.Index, "file", &got)
		if !slices.EqualFunc(got.IDs, words, func(id uint32, word string) bool { return string(dictionary.Words().At(id)) == word }) {
			t.Errorf("the words are not %q", words)
		}
		got.IDs, want.IDs = nil, nil
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}

		whole := reader.data.Bytes()
		damaged := slices.Concat(whole[:at%uint(len(whole))], damage)
		if err := os.WriteFile(c.packPath(stored.Pack), damaged, 0o600); err != nil {
			t.Fatal(err)
		} else if differs := !slices.Equal(damaged, whole); differs && reader.open(c, stored.Pack, dictionary) == nil {
			t.Errorf("the damaged pack %q was opened", damaged)
		}
	})
}
