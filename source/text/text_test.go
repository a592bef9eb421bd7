package text

import (
	"errors"
	"io"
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
	long, book := strings.Repeat("long text\n", 7000), "head\n"+start+"story\n"+end+"licence\n"
	for name, c := range map[string][2]string{
		"a book":            {book, "story"},
		"CRLF":              {strings.ReplaceAll(book, "\n", "\r\n"), "story"},
		"two books":         {book + "\uFEFF" + book, "story story"},
		"no header":         {book + "\uFEFF" + start + "next", "story next"},
		"a text before":     {long + book, long + "head story"},
		"a text after":      {book + long, "story licence " + long},
		"a text between":    {book + long + book, "story licence " + long + "head story"},
		"a long book":       {"head\n" + start + long + end + "licence", long},
		"an end alone":      {"story\n" + end + "licence\n" + end + "more", "story"},
		"no marks":          {"short\ntext", "short text"},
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

func FuzzCutter(f *testing.F) {
	f.Add("a\n*** START OF PROJECT GUTENBERG\nb\n*** END OF PROJECT GUTENBERG\nc", uint16(7), uint16(65_000))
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
