package sourcetest

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"wordburst/source"
)

// Document shows a decoder some data, a few bytes at a time.
func Document(data []byte) *source.Document {
	return &source.Document{
		Name: "folder/file", Reader: iotest.OneByteReader(bytes.NewReader(data)),
		Head: func(n int) ([]byte, bool) { return data[:min(n, len(data))], n > len(data) },
		Whole: func() (*io.SectionReader, error) {
			return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), nil
		},
	}
}

// Decode returns all that a decoder makes of a document.
func Decode(decoder *source.Decoder, doc *source.Document) (source.Format, []byte, error) {
	decoded, err := decoder.Decode(doc)
	if err != nil {
		return nil, nil, err
	}
	data, err := io.ReadAll(decoded)
	return decoded.Format, data[min(decoded.Skip, len(data)):], err
}

// RunPosts is [Run] for a decoder of posts.
func RunPosts(t *testing.T, decoder *source.Decoder, sample string, want []Post) {
	t.Helper()
	runDecoder(t, decoder, []byte(sample), func(t *testing.T, format source.Format, data []byte) {
		s := suite{format, data, want}
		Equal(t, s.posts(data), want)
		s.cutsAlike(t)
		s.resumes(t)
		s.leavesRecords(t)
	})
}

// RunText is [Run] for a decoder of running text, whose white space does not matter.
func RunText(t *testing.T, decoder *source.Decoder, sample, want string) {
	t.Helper()
	runDecoder(t, decoder, []byte(sample), func(t *testing.T, format source.Format, text []byte) {
		if got := strings.Join(strings.Fields(string(text)), " "); got != want || format != nil {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	})
}

func runDecoder(t *testing.T, decoder *source.Decoder, sample []byte, check func(*testing.T, source.Format, []byte)) {
	t.Helper()
	forms := map[string][]byte{"reads the sample": sample}
	if !decoder.Seeks {
		forms["reads CRLF alike"] = bytes.ReplaceAll(sample, []byte("\n"), []byte("\r\n"))
	}
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			if !decoder.Sniff(form[:min(len(form), source.HeadSize)]) && !bytes.HasPrefix(form, []byte("PK")) { // a zip's index says what it is
				t.Error("Sniff does not recognise the sample")
			}
			format, data, err := Decode(decoder, Document(form))
			if err != nil {
				t.Fatal(err)
			}
			check(t, format, data)
		})
	}
	t.Run("survives truncation", func(t *testing.T) {
		for n := range len(sample) {
			Survive(t, decoder, sample[:n:n])
		}
	})
}

// Survive checks what must hold for any data at all, so it serves fuzz targets.
func Survive(t testing.TB, decoder *source.Decoder, data []byte) {
	t.Helper()
	before := bytes.Clone(data)
	decoder.Sniff(data)
	if format, records, _ := Decode(decoder, Document(data)); format != nil {
		Posts(format, records, source.Options{})
		CutsAlike(t, format, records[:min(len(records), 256)])
	}
	if !bytes.Equal(data, before) {
		t.Errorf("decoding changed %q to %q", before, data)
	}
}
