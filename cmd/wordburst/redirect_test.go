package main

import (
	"archive/tar"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"wordburst/internal/runtest"
)

// A script may have read a first line of its input before it starts the command.
func TestARedirectedFileIsReadInPlaceFromItsPosition(t *testing.T) {
	const header = "a line that someone else has read\n"
	content := bytes.NewBufferString(header)
	packer := tar.NewWriter(content)
	if err := packer.AddFS(fstest.MapFS{"10.txt": {Data: bytes.Repeat([]byte("pears "), 100_000)}, "2.txt": {Data: []byte("figs")}}); err != nil {
		t.Fatal(err)
	}
	packer.Close()
	file, err := os.Open(runtest.WriteFile(t, filepath.Join(t.TempDir(), "input"), content.String()))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := file.Seek(int64(len(header)), io.SeekStart); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("wordburst", "words", "-")
	command.Stdin = file
	if got, want := output(t, command), "figs\n"+string(bytes.Repeat([]byte("pears\n"), 100_000)); got != want {
		t.Errorf("got %d bytes, starting %.20q; want %d", len(got), got, len(want))
	}
	if position, _ := file.Seek(0, io.SeekCurrent); position == int64(content.Len()) {
		t.Error("the input was read to its end, as for a copy")
	}
}
