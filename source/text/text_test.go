package text

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"wordburst/source"
)

// cutAll feeds a cutter step more bytes at a time, and returns the text with its white space folded.
func cutAll(text string, step int) string {
	var cutter Cutter
	var out, rest []byte
	for atEOF := false; !atEOF; {
		n := min(step, len(text))
		rest, text, atEOF = append(rest, text[:n]...), text[n:], n == len(text)
		n, _ = cutter.Cut(rest, atEOF)
		out, rest = append(out, rest[:n]...), rest[n:]
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func TestGutenberg(t *testing.T) {
	const start, end = "*** START OF THE PROJECT GUTENBERG EBOOK X ***\n", "***END OF THIS PROJECT GUTENBERG EBOOK X***\n"
	const head, licence = "The Project Gutenberg eBook of X\nhead\n", "licence of\nProject Gutenberg\nto hear about new eBooks.\n"
	const smallPrint = "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n"
	const lastWords = "End of the Project Gutenberg Etext\n"
	long, book := strings.Repeat("long text\n", 7000), head+start+"story\n"+end+licence
	for name, c := range map[string][2]string{
		"a book":            {book, "story"},
		"CRLF":              {strings.ReplaceAll(book, "\n", "\r\n"), "story"},
		"two books":         {book + "\uFEFF" + book, "story story"},
		"no header":         {book + "\uFEFF" + start + "next", "story next"},
		"a text before":     {long + book, long + "story"},
		"a text after":      {book + long, "story " + long},
		"a text between":    {book + long + book, "story " + long + "story"},
		"short texts":       {"one\n" + book + "two\n" + book + "three", "one story two story three"},
		"no licence":        {start + "story\n" + end + "tale", "story tale"},
		"a longer licence":  {book + "more\n*** END: FULL LICENSE ***\ntale", "story tale"},
		"an old header":     {head + smallPrint + "story\n" + long + head + smallPrint + "tale", "story " + long + "tale"},
		"an old footer":     {head + "story\n" + lastWords + head + smallPrint, head + "story " + lastWords},
		"a long book":       {head + start + long + end + licence, long},
		"an end alone":      {"story\n" + end + "licence\n" + end + head, "story"},
		"no marks":          {"short\ntext", "short text"},
		"a mention":         {head + "text", head + "text"},
		"not at line start": {"so " + start + "on", "so " + start + "on"},
		"another notice":    {"a\n*** START: FULL PROJECT GUTENBERG LICENSE\nb", "a *** START: FULL PROJECT GUTENBERG LICENSE b"},
		"one long line":     {strings.Repeat("é", 50_000) + start, strings.Repeat("é", 50_000) + start},
	} {
		for _, step := range []int{1 << 20, 66_001, 4999} {
			if got, want := cutAll(c[0], step), strings.Join(strings.Fields(c[1]), " "); got != want {
				t.Errorf("%s, by %d: %d bytes, %.40q…; want %d", name, step, len(got), got, len(want))
			}
		}
	}
}

func TestAnyOrderOfMarksIsCutAlike(t *testing.T) {
	lines := []string{
		"*** START OF PROJECT GUTENBERG", "*** END OF PROJECT GUTENBERG", "Project Gutenberg", "End of Project Gutenberg",
		"*END*THE SMALL PRINT", "new eBooks.", "*** END: FULL LICENSE", "word", strings.Repeat("x", 900) + strings.Repeat("\n", 19_000),
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		var text strings.Builder
		for i := range 30 {
			fmt.Fprintln(&text, lines[min(random.IntN(12), len(lines)-1)], "\n", i)
		}
		if cutAll(text.String(), 3000+random.IntN(30_000)) != cutAll(text.String(), text.Len()+1) {
			t.Fatalf("the result depends on the size of the reads: %q", strings.Fields(strings.ReplaceAll(text.String(), "x", "")))
		}
	}
}

func FuzzCutter(f *testing.F) {
	f.Add("a\n*** START OF PROJECT GUTENBERG\nb\n*** END OF PROJECT GUTENBERG\nc", uint16(7), uint16(65_000))
	f.Add("Project Gutenberg\n*END*THE SMALL PRINT\n*** END OF PROJECT GUTENBERG\nnew eBooks.\n*** END: FULL LICENSE\n", uint16(7), uint16(20_000))
	f.Fuzz(func(t *testing.T, text string, step, filler uint16) {
		text = strings.Repeat(text[:min(len(text), 4000)]+strings.Repeat(strings.Repeat("x", 63)+"\n", int(filler)/64), 3)
		if cutAll(text, 500+int(filler)/16+int(step)) != cutAll(text, len(text)+1) {
			t.Error("the result depends on the size of the reads")
		}
	})
}

func TestDecode(t *testing.T) {
	padding := strings.Repeat("a\x00", 5000)
	for _, c := range []struct {
		encoding, raw, want string
		errorAt             int64
	}{
		{"latin-1", "caf\xE9", "café", 0},
		{"cp1252", "it\x92s", "it’s", 0},
		{"UTF-16LE", "\xFD\xFFa\x00\xFD\xFF", "\uFFFDa\uFFFD", 0},
		{"utf-16le", padding + "\x00\xD8b\x00", "", 10_000},
		{"utf-16le", "a\x00b", "", 2},
		{"shift_jis", "\x82\xA0\x82", "", 2},
	} {
		encoding, err := source.Encoding(c.encoding)
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(Decode(strings.NewReader(c.raw), encoding, 0, false))
		if bad, _ := errors.AsType[*source.DecodeError](err); c.errorAt > 0 && (bad == nil || bad.Offset != c.errorAt) {
			t.Errorf("%s: %v, want an error at %d", c.encoding, err, c.errorAt)
		} else if c.errorAt == 0 && string(got) != c.want {
			t.Errorf("%s: %q, %v", c.encoding, got, err)
		}
	}
}
