package wbs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"wordburst/internal/sealed"
	"wordburst/internal/source/formats"
	"wordburst/pipeline"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
)

// fixture returns the summary of testdata/tides.txt, as format 1 stored it. Never
// make it again: every later version must open these very bytes.
func fixture(t testing.TB) (stored, decompressed []byte) {
	stored, err := os.ReadFile("testdata/tides-v1.wbs")
	if err != nil {
		t.Fatal(err)
	}
	decoder, _ := zstd.NewReader(nil)
	defer decoder.Close()
	decompressed, err = decoder.DecodeAll(stored, nil)
	if err != nil {
		t.Fatal(err)
	}
	return stored, decompressed
}

func mustRead(t *testing.T, stored []byte, minCount uint64) File {
	t.Helper()
	f, err := Read(bytes.NewReader(stored), minCount)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestFormat1Opens(t *testing.T) {
	stored, _ := fixture(t)
	got := mustRead(t, stored, 3).Summary
	bins := func(gaps ...uint64) (h recur.Histogram) {
		for _, gap := range gaps {
			h = append(h, recur.Bin{Index: recur.BinOf(gap), Count: 1})
		}
		return h
	}
	// The text has "in" at 4, 13 and 28, and "tide" at 2, 7 and 26.
	in := recur.Word{
		Text: "in", Count: 3, First: 4, Last: 28, FirstGap: 9, LastGap: 15, Gaps: bins(9, 15),
		Sum: 24, Squares: recur.Uint128{Lo: 81 + 225}, Products: recur.Uint128{Lo: 9 * 15}, BinProducts: 9 * 15, LastBin: 15,
	}
	tide := recur.Word{
		Text: "tide", Count: 3, First: 2, Last: 26, FirstGap: 5, LastGap: 19, Gaps: bins(5, 19),
		Sum: 24, Squares: recur.Uint128{Lo: 25 + 361}, Products: recur.Uint128{Lo: 5 * 19}, BinProducts: 5 * 17, LastBin: 17,
	}
	if got.Length != 28 || got.Distinct != 16 || len(got.Words) != 3 || got.Settings != (recur.Settings{Rules: token.Rules{Paper: true}}) || !got.NoStops ||
		!reflect.DeepEqual(got.Words[0], in) || got.Words[1].Count != 6 || !reflect.DeepEqual(got.Words[2], tide) {
		t.Errorf("%+v", got)
	}
}

func TestFormat2Opens(t *testing.T) {
	stored, err := os.ReadFile("testdata/tides-v2.wbs")
	if err != nil {
		t.Fatal(err)
	}
	first, _ := fixture(t)
	got, want := mustRead(t, stored, 3).Summary, mustRead(t, first, 3).Summary
	want.Words[0].Stops = 1                           // the text ends with "in."
	want.Words[1].BinProducts = 5*8 + 8*3 + 3*5 + 5*3 // of "the", which format 1 can only estimate
	if got.Length != 28 || got.Distinct != 16 || got.Settings != (recur.Settings{}) || got.NoStops || !reflect.DeepEqual(got.Words, want.Words) {
		t.Errorf("%+v", got)
	}
}

func TestEveryDamageIsRefused(t *testing.T) {
	stored, decompressed := fixture(t)
	want := mustRead(t, stored, 0)
	for _, form := range []struct {
		data []byte
		read func(io.Reader, uint64) (File, error)
		// slack is zstd's frame header, some of whose bits do not bear on the content.
		slack int
	}{{stored, Read, 6}, {decompressed, readDecompressed, 0}} {
		for at := range form.data {
			damaged := [][]byte{form.data[:at], slices.Delete(slices.Clone(form.data), at, at+1), slices.Insert(slices.Clone(form.data), at+1, 1)}
			for bit := range 8 {
				flipped := slices.Clone(form.data)
				flipped[at] ^= 1 << bit
				damaged = append(damaged, flipped)
			}
			for i, data := range damaged {
				if got, err := form.read(bytes.NewReader(data), 0); err == nil && (at >= form.slack || !reflect.DeepEqual(got, want)) {
					t.Errorf("damage %d at byte %d of %d was accepted", i, at, len(form.data))
				}
			}
		}
	}
}

// seal gives content a right start and checksum, so that only the decoder can refuse it.
func seal(version byte, content []byte) io.Reader {
	data := slices.Concat([]byte(formats.SummaryMagic), []byte{version}, content)
	return bytes.NewReader(binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
}

func TestANewerFormatSaysSo(t *testing.T) {
	if _, err := readDecompressed(seal(3, nil), 0); !errors.Is(err, sealed.ErrNewer) {
		t.Error(err)
	}
}

func TestAFalseLengthCostsNoMemory(t *testing.T) {
	const head, huge = "\x02{}\x02{}\x7f", "\xff\xff\xff\xff\xff\xff\xff\x7f"
	for name, content := range map[string]string{
		"JSON": "\xff\xff\xff\x1f{}", "words": head + huge, "word": head + "\x01" + huge,
		"bins": head + "\x01\x01a\x02\x01\x01\x01\x01\x01\x00\x01\x00\x00" + huge,
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readDecompressed(seal(1, []byte(content)), 0)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, sealed.ErrDamaged) || used > 1<<20 {
			t.Errorf("%s: %d bytes allocated, and %v", name, used, err)
		}
	}
}

func TestSizesPastTheFormatsLimitsAreRefused(t *testing.T) {
	const head = "\x02{}\x02{}"
	word := func(size uint64) []byte {
		return slices.Concat(binary.AppendUvarint([]byte(head+"\x01\x01"), size), bytes.Repeat([]byte("a"), int(size)), []byte{1, 1})
	}
	text := func(words uint64) []byte { return append(binary.AppendUvarint([]byte(head), words), 0) }
	if _, err := readDecompressed(seal(1, word(256)), 0); err != nil {
		t.Error(err)
	}
	for _, content := range [][]byte{word(257), text(1 << 63)} {
		if _, err := readDecompressed(seal(1, content), 0); err == nil || !strings.Contains(err.Error(), "length is out of range") {
			t.Errorf("%.20q: %v", content, err)
		}
	}
}

// FuzzDecode checks that whatever is accepted can be fitted, joined and stored again.
func FuzzDecode(f *testing.F) {
	_, decompressed := fixture(f)
	f.Add(decompressed[len(formats.SummaryMagic)+1 : len(decompressed)-crc32.Size])
	f.Fuzz(func(t *testing.T, content []byte) {
		file, err := readDecompressed(seal(1, content), 0)
		if err != nil {
			return
		}
		fit.Rows(file.Summary, fit.Selection{MinCount: 1}, fit.Options{Cutoff: 1, Trim: fit.AutoTrim})
		if twice, err := recur.Join(file.Summary, file.Summary); err == nil && twice.Length != 2*file.Summary.Length {
			t.Errorf("the join has %d words", twice.Length)
		}
		var again bytes.Buffer
		if err := file.Write(&again); err != nil {
			t.Fatal(err)
		} else if got := mustRead(t, again.Bytes(), 0); !reflect.DeepEqual(got.Summary, file.Summary) {
			t.Errorf("%+v became %+v", file.Summary, got.Summary)
		}
	})
}

func TestASummaryWithoutItsRareWordsIsNotStored(t *testing.T) {
	stored, _ := fixture(t)
	partial := File{mustRead(t, stored, 2).Summary, &pipeline.Account{}}
	if err := partial.Write(io.Discard); err == nil || !strings.Contains(err.Error(), "all its words") {
		t.Error(err)
	}
}

func readDecompressed(from io.Reader, minCount uint64) (File, error) {
	return ReadWithin(from, minCount, pipeline.DefaultMemory, &Joiner{})
}
