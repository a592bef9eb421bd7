package sealed

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var testKind = Kind{Magic: "test", Version: 3}

func seal(t rapid.TB, kind Kind, fill func(*Writer)) *bytes.Buffer {
	var stored bytes.Buffer
	if err := kind.Write(&stored, fill); err != nil {
		t.Fatal(err)
	}
	return &stored
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, list := rapid.Uint64().Draw(t, "n"), rapid.SliceOf(rapid.Int64()).Draw(t, "list")
		text := strings.Repeat(rapid.String().Draw(t, "text"), rapid.SampledFrom([]int{1, bufferSize}).Draw(t, "copies"))
		stored := seal(t, testKind, func(w *Writer) { w.Uint(n); w.Text(text); WriteList(w, list, w.Int) })
		err := testKind.Read(stored, func(r *Reader) {
			var got []int64
			gotN, gotText := r.Uint(), r.Text(len(text))
			r.List(len(list), func() { got = append(got, r.Int()) })
			if gotN != n || gotText != text || !slices.Equal(got, list) {
				t.Errorf("got %d, %d bytes of text and %v", gotN, len(gotText), got)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}

func TestWhatDoesNotFitIsRefused(t *testing.T) {
	word := func(w *Writer) { w.Text("tea") }
	for name, c := range map[string]struct {
		kind Kind
		fill func(*Writer)
		want error
	}{
		"an older version": {Kind{"test", 1}, word, nil},
		"a newer version":  {Kind{"test", 4}, word, ErrNewer},
		"another kind":     {Kind{"best", 3}, word, ErrDamaged},
		"too little":       {testKind, func(w *Writer) { w.Uint(3) }, ErrDamaged},
		"too much":         {testKind, func(w *Writer) { word(w); word(w) }, ErrDamaged},
		"past a limit":     {testKind, func(w *Writer) { w.Text("coffee") }, ErrDamaged},
	} {
		if err := testKind.Read(seal(t, c.kind, c.fill), func(r *Reader) { r.Text(3) }); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestTheChecksumFindsAChangedByte(t *testing.T) {
	content := []byte("test\x03\x03tea")
	content = binary.LittleEndian.AppendUint32(content, crc32.ChecksumIEEE(content))
	for stored, want := range map[string]error{string(content): nil, strings.Replace(string(content), "tea", "sea", 1): ErrDamaged} {
		if err := testKind.ReadDecompressed(strings.NewReader(stored), func(r *Reader) { r.Text(3) }); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", stored, err, want)
		}
	}
}
