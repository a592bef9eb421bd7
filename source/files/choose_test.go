package files_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordburst/source/files"
)

func namesIn(t *testing.T, contents map[string]string) (names []string, err error) {
	s := newSite(t, ".")
	for name, content := range contents {
		s.write(name, content)
	}
	set, err := files.Open(t.Context(), []string{s.folder}, files.Options{})
	if err != nil {
		return nil, err
	}
	defer set.Close()
	for _, f := range set.Files {
		names = append(names, filepath.Base(f.Name))
	}
	return names, nil
}

func TestALargeSecondKindIsRefused(t *testing.T) {
	prose := func(kilobytes int) string { return strings.Repeat("some text\n", 100*kilobytes) }
	for _, c := range []struct {
		name       string
		text, mail int
		refused    bool
	}{
		{"book.txt", 900, 200, true},
		{"book.txt", 200, 900, true},
		{"book.txt", 90, 900, false},
		{"notes.txt", 30, 40, false},
		{"index.html", 900, 200, false},
		{"Attachments/12/2/book.txt", 900, 200, false},
	} {
		_, err := namesIn(t, map[string]string{c.name: prose(c.text), "1.eml": letter("1") + prose(c.mail)})
		if c.refused && !errors.Is(err, files.ErrMixedKinds) || !c.refused && err != nil {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestATextBesideItsCompressedCopyCountsOnce(t *testing.T) {
	names, err := namesIn(t, map[string]string{
		"a.txt": "one story\n", "a.txt.gz": gzipOf("one story\n"),
		"b.txt": "this week\n", "b.txt.gz": gzipOf("last week\n"),
	})
	if want := []string{"a.txt", "b.txt", "b.txt.gz"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("got %q, %v; want %q", names, err, want)
	}
}
