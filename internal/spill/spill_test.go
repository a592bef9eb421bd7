package spill

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"sync/atomic"
	"testing"
)

func TestReadsBackAcrossMemoryAndFile(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	random := rand.NewChaCha8([32]byte{})
	data := make([]byte, 3*pageSize+1000)
	_, _ = random.Read(data)
	buffer := New(pageSize)
	defer buffer.Close()
	for _, part := range [][]byte{data[:5], data[5 : 2*pageSize+7], data[2*pageSize+7:]} {
		if _, err := buffer.Write(part); err != nil {
			t.Fatal(err)
		}
	}
	for _, span := range [][2]int{{0, len(data)}, {pageSize - 3, pageSize + 3}, {3*pageSize - 1, 3*pageSize + 1}} {
		got := make([]byte, span[1]-span[0])
		if _, err := buffer.Reader(pageSize).ReadAt(got, int64(span[0])); err != nil || !bytes.Equal(got, data[span[0]:span[1]]) {
			t.Errorf("%v reads back wrong: %v", span, err)
		}
	}
	if left, _ := os.ReadDir(folder); buffer.file == nil || len(left) > 0 && runtime.GOOS != "windows" {
		t.Errorf("want a file with no name; the folder has %v", left)
	}
}

func TestCopiesShareTheirMemory(t *testing.T) {
	var room atomic.Int64
	room.Store(2*pageSize + 100)
	random := rand.NewChaCha8([32]byte{})
	for _, c := range []struct {
		size   int
		onDisk bool
	}{{60, false}, {3*pageSize + 1, true}, {2*pageSize + 41, true}, {2 * pageSize, false}, {41, true}, {40, false}, {0, false}} {
		data := make([]byte, c.size)
		_, _ = random.Read(data)
		copied, err := Copy(bytes.NewReader(data), &room)
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(io.NewSectionReader(copied, 0, copied.Len()))
		if err != nil || !bytes.Equal(got, data) || (copied.file != nil) != c.onDisk || cap(copied.tail) > 100 {
			t.Errorf("%+v: %d bytes (%v), file %v, a last page of %d", c, len(got), err, copied.file, cap(copied.tail))
		}
		copied.Close()
	}
}
