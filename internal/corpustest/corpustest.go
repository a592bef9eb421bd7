// Package corpustest finds the real texts that some tests read. They are not
// part of the project, so those tests skip where they are absent.
package corpustest

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

// Opticks returns the path of Newton's Opticks, which comes with Go.
func Opticks(t testing.TB) string {
	t.Helper()
	return filepath.Join(goEnv(t, "GOROOT"), "src", "testdata", "Isaac.Newton-Opticks.txt")
}

// Long skips a test under -short, which "make test" gives and "make test-all" does not.
func Long(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("a long test: see make test-all")
	}
}

// Shared returns a path below the folder "shared" beside the checkout, or below
// $WORDBURST_SHARED.
func Shared(t testing.TB, name string) string {
	t.Helper()
	Long(t)
	root := os.Getenv("WORDBURST_SHARED")
	if root == "" {
		root = filepath.Join(filepath.Dir(goEnv(t, "GOMOD")), "..", "shared")
	}
	path := filepath.Join(root, name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs the real corpora: %v", err)
	}
	return path
}

// Dir returns the folder of a corpus, unpacked once into the user's cache.
func Dir(t testing.TB, name string) string {
	t.Helper()
	packed := name
	if name == "twisted-pipermail-gz" {
		packed = "forums"
	}
	archive := Shared(t, filepath.Join("data", packed+".tar.zst"))
	dir, err := unpackOnce(archive)
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

func goEnv(t testing.TB, name string) string {
	t.Helper()
	value, err := exec.Command("go", "env", name).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(value))
}

func unpackOnce(archive string) (string, error) {
	info, err := os.Stat(archive)
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "wordburst-tests", fmt.Sprint(info.Name(), "-", info.Size()))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	partial := fmt.Sprint(dir, ".", os.Getpid())
	defer os.RemoveAll(partial)
	if err := unpack(archive, partial); err != nil {
		return "", err
	}
	// Another package's tests may have won the race.
	if err := os.Rename(partial, dir); err != nil && !errors.Is(err, os.ErrExist) {
		return "", err
	}
	return dir, nil
}

func unpack(archive, dir string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	stream, err := zstd.NewReader(file)
	if err != nil {
		return err
	}
	defer stream.Close()
	for members := tar.NewReader(stream); ; {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		path := filepath.Join(dir, header.Name)
		data, err := io.ReadAll(members)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			return err
		}
	}
}
