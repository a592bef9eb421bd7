package files_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"testing"
)

func gzipOf(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(content))
	w.Close()
	return packed.String()
}

func (s *site) remove(name string) { s.must(os.Remove(filepath.Join(s.folder, name))) }

func TestACompressedFileInAFolderIsReadOnceItIsWhole(t *testing.T) {
	t.Parallel()
	const post = `{"text":"old"}` + "\n"
	packed := gzipOf(post)
	s := newSite(t, ".")
	s.write("2023.jsonl.gz", packed[:20])
	s.expect()
	s.write("2023.jsonl.gz", packed[20:])
	s.expect(post)
	s.expect()
}

func TestRotationWithCompression(t *testing.T) {
	for _, input := range []string{"chat.log", "."} {
		t.Run(input, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, input)
			s.write("chat.log", "line one\n")
			s.expect("line one\n")

			s.remove("chat.log")
			s.write("chat.log.1.gz", gzipOf("line one\nline two\n"))
			s.write("chat.log", "line three\n")
			s.expect("line two\n", "line three\n")

			s.rename("chat.log.1.gz", "chat.log.2.gz")
			s.write("chat.log", "line four\n")
			s.rename("chat.log", "chat.log.1")
			s.write("chat.log.1.gz", gzipOf("line three\nline four\n"))
			s.expect("line four\n")
			s.remove("chat.log.1")
			s.expect()
		})
	}
}
