package unpack_test

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/mikelolasagasti/xz"
	"go.uber.org/goleak"

	"wordburst/internal/source/unpack"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// budgets allow one bzip2 block at a time, a few, and all.
var budgets = []int64{0, 700 << 10, 1 << 30}

func packedBy(t testing.TB, command string, content []byte) []byte {
	words := strings.Fields(command)
	if _, err := exec.LookPath(words[0]); err != nil {
		t.Skip(err)
	}
	tool := exec.Command(words[0], words[1:]...)
	tool.Stdin = bytes.NewReader(content)
	packed, err := tool.Output()
	if err != nil {
		t.Fatal(command, err)
	}
	return packed
}

func open(head []byte, in io.Reader, budget int64) io.ReadCloser {
	r, err := unpack.Recognise(head).NewReader(bufio.NewReader(in), func() int64 { return budget })
	if err != nil { // xz reads its header at once
		return io.NopCloser(iotest.ErrReader(err))
	}
	return r
}

func unpacked(packed []byte, budget int64) ([]byte, error) {
	r := open(packed, iotest.HalfReader(bytes.NewReader(packed)), budget)
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, maxContent))
}

const maxContent = 8 << 20

// mixed is text, then noise that xz stores as it is, then one long run.
func mixed(size int) (content []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for len(content) < size/2 {
		content = fmt.Appendln(content, "word", random.IntN(1000))
	}
	for len(content) < size*3/4 {
		content = append(content, byte(random.Uint32()))
	}
	return append(content, make([]byte, size/4)...)
}

func TestWhatTheToolsPackIsUnpacked(t *testing.T) {
	content := mixed(1 << 20)
	for _, command := range []string{
		"bzip2 -1", "bzip2 -9", "xz -0 -T1", "xz -0 -T2 --block-size=100000", "xz -0 -T1 --block-list=1000,300000,5,70000",
		"xz -0 --block-size=200000 --check=none", "xz -0 --block-size=200000 --check=crc32", "xz -0 --block-size=200000 --check=sha256",
		"xz -T2 --block-size=200000 --x86 --delta --lzma2=dict=64KiB",
	} {
		one, empty := packedBy(t, command, content), packedBy(t, command, nil)
		if command[0] == 'x' {
			empty = append(empty, 0, 0, 0, 0, 0, 0, 0, 0) // streams may be padded
		}
		for _, budget := range budgets {
			if got, err := unpacked(slices.Concat(empty, one, empty, one, empty), budget); err != nil || !bytes.Equal(got, slices.Concat(content, content)) {
				t.Errorf("%s within %d: %d bytes, %v", command, budget, len(got), err)
			}
		}
	}
}

// spelling returns content whose bzip2 blocks all hold a mark. A block lists the bytes
// that it uses, in 16 bits for each 16 values.
func spelling(mark uint64, size int) []byte {
	var used []byte
	for i := range 48 {
		if mark>>(47-i)&1 == 1 {
			used = append(used, byte(64+i))
		}
	}
	return bytes.Repeat(used, size/len(used))
}

func TestAFalseBzip2MarkIsPassed(t *testing.T) {
	for _, mark := range []uint64{0x314159265359, 0x177245385090} {
		content := slices.Concat(spelling(mark, 350_000), mixed(300_000), spelling(mark, 250_000))
		packed := packedBy(t, "bzip2 -1", content)
		var start strings.Builder
		for _, b := range packed[10:40] {
			fmt.Fprintf(&start, "%08b", b)
		}
		if !strings.Contains(start.String(), fmt.Sprintf("%048b", mark)) {
			t.Fatalf("the first block does not hold %x", mark)
		}
		for _, budget := range budgets {
			if got, err := unpacked(slices.Concat(packed, packed), budget); err != nil || !bytes.Equal(got, slices.Concat(content, content)) {
				t.Errorf("%x within %d: %d bytes, %v", mark, budget, len(got), err)
			}
		}
	}
}

// small returns short files of several blocks each.
func small(t testing.TB) [][]byte {
	return [][]byte{
		packedBy(t, "xz -0 -T2 --block-size=100", mixed(300)),
		packedBy(t, "xz -0 -T1 --block-size=100", mixed(300)),
		packedBy(t, "bzip2 -1", spelling(0x314159265359, 110_000)),
		packedBy(t, "bzip2 -1", bytes.Repeat([]byte("ab"), 55_000)),
	}
}

func TestAnInputThatEndsOrFailsEarlySaysSo(t *testing.T) {
	broken := errors.New("the disk is broken")
	for i, packed := range small(t) {
		for n := 7; n < len(packed); n++ {
			budget := budgets[n%len(budgets)]
			if _, err := unpacked(packed[:n], budget); !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Fatalf("file %d cut to %d of %d bytes: %v", i, n, len(packed), err)
			}
			r := open(packed, io.MultiReader(bytes.NewReader(packed[:n]), iotest.ErrReader(broken)), budget)
			_, err := io.ReadAll(r)
			r.Close()
			if !errors.Is(err, broken) {
				t.Fatalf("file %d failing after %d of %d bytes: %v", i, n, len(packed), err)
			}
		}
	}
}

// agreeWithSerial compares with the decoders that read a file whole.
func agreeWithSerial(t *testing.T, packed []byte, budget int64) {
	var serial io.Reader
	switch format := unpack.Recognise(packed); {
	case format != nil && format.Name == "bzip2":
		serial = bzip2.NewReader(bytes.NewReader(packed))
	case format != nil && format.Name == "xz":
		var err error
		serial, err = xz.NewReader(bytes.NewReader(packed), 0)
		if err != nil {
			serial = iotest.ErrReader(err)
		}
	default:
		return
	}
	want, wantErr := io.ReadAll(io.LimitReader(serial, maxContent))
	if len(want) == maxContent || errors.Is(wantErr, xz.ErrMemlimit) || errors.Is(wantErr, xz.ErrUnsupportedCheck) {
		return
	}
	if got, err := unpacked(packed, budget); (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want) {
		t.Fatalf("%x: %d bytes and %v, want %d and %v", packed, len(got), err, len(want), wantErr)
	}
}

func TestDamageIsFoundWhereverItIs(t *testing.T) {
	for _, packed := range small(t) {
		for i := range packed {
			damaged := slices.Clone(packed)
			damaged[i] ^= 1 << (i % 8)
			agreeWithSerial(t, damaged, budgets[i%len(budgets)])
		}
	}
}

func TestTheBudgetBoundsHowFarAheadItReads(t *testing.T) {
	noise := make([]byte, 4<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, command := range []string{"bzip2 -1"} {
		packed := packedBy(t, command, noise)
		for budget, most := range map[int64]int{0: 200 << 10, 1 << 20: 1 << 20} {
			in := bytes.NewReader(packed)
			r := open(packed, in, budget)
			_, err := r.Read(make([]byte, 1))
			r.Close()
			if err != nil || len(packed)-in.Len() > most {
				t.Errorf("%s within %d: read %d bytes (%v)", command, budget, len(packed)-in.Len(), err)
			}
		}
	}
}

func FuzzBlocks(f *testing.F) {
	for i, packed := range small(f) {
		f.Add(packed, uint8(i))
		f.Add(slices.Concat(packed, packed), uint8(i+1))
	}
	f.Fuzz(func(t *testing.T, packed []byte, budget uint8) {
		agreeWithSerial(t, packed, budgets[int(budget)%len(budgets)])
	})
}

func TestZerosAfterTheDataAreNoDamage(t *testing.T) {
	content, zeros := mixed(3000), make([]byte, 10_240)
	for _, command := range []string{"gzip", "bzip2"} {
		one := packedBy(t, command, content)
		if got, err := unpacked(slices.Concat(one, zeros[:1], one, zeros), 0); err != nil || !bytes.Equal(got, slices.Concat(content, content)) {
			t.Errorf("%s: %d bytes, %v", command, len(got), err)
		}
		for _, tail := range []string{"x", "text that is no member"} {
			if _, err := unpacked(slices.Concat(one, zeros, []byte(tail)), 0); err == nil {
				t.Errorf("%s: %q after the zeros was passed over", command, tail)
			}
		}
	}
}
