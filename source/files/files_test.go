package files_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"go.uber.org/goleak"

	"wordburst/source"
	"wordburst/source/files"
	"wordburst/source/mail"
)

const sample = "the quick brown fox\n"

// sampleBzip2 is the sample as bzip2 packs it. Go has no encoder.
const sampleBzip2 = "\x42\x5A\x68\x39\x31\x41\x59\x26\x53\x59\x25\x62\xDD\xF4\x00\x00\x08\x51\x80\x00\x10\x40\x00\x1B\x69\xB6\xC0\x20\x00\x22" +
	"\x80\x0F\x50\xF5\x3F\x54\x28\x69\xA6\x00\x0D\x2C\x59\x29\xBF\x6C\x1D\xDB\x08\x7C\x5D\xC9\x14\xE1\x42\x40\x95\x8B\x77\xD0"

func pack(content string, newWriter func(io.Writer) io.WriteCloser) string {
	var packed bytes.Buffer
	w := newWriter(&packed)
	_, _ = io.WriteString(w, content)
	w.Close()
	return packed.String()
}

func gzipped(content string) string {
	return pack(content, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
}

func zstded(content string) string {
	return pack(content, func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w); return z })
}

func xzed(content string) string {
	return pack(content, func(w io.Writer) io.WriteCloser { x, _ := xz.WriterConfig{DictCap: 1 << 16}.NewWriter(w); return x })
}

// contain stores the members in reverse order of their names.
func contain(members map[string]string, create func(name string, size int) io.Writer) {
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(members))) {
		_, _ = io.WriteString(create(name, len(members[name])), members[name])
	}
}

func tarred(members map[string]string) string {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	contain(members, func(name string, size int) io.Writer {
		_ = w.WriteHeader(&tar.Header{Name: "./" + name, Size: int64(size)})
		return w
	})
	w.Close()
	return packed.String()
}

func zipped(members map[string]string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	contain(members, func(name string, _ int) io.Writer { member, _ := w.Create(name); return member })
	w.Close()
	return packed.String()
}

func folderOf(t *testing.T, members map[string]string) string {
	root := t.TempDir()
	for name, content := range members {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// readAll returns all records' data, with "!" for an oversize one, and the skipped files' names.
func readAll(t *testing.T, input string, options files.Options) (content string, skipped []string, err error) {
	options.Formats = []source.Format{mail.Mbox, mail.Message}
	set, err := files.Open(t.Context(), []string{input}, options)
	if err != nil {
		return "", nil, err
	}
	defer set.Close()
	for _, s := range set.Skipped {
		skipped = append(skipped, filepath.Base(s.File))
	}
	src := set.Source(set.Files...)
	defer src.Close()
	var batch source.Batch
	var all strings.Builder
	for err = src.Next(t.Context(), &batch); err == nil; err = src.Next(t.Context(), &batch) {
		for _, record := range batch.Records {
			all.Write(record.Data)
			if record.TooLarge {
				all.WriteString("!")
			}
		}
	}
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is a truncated file
		err = nil
	}
	return all.String(), skipped, err
}

func readStream(t *testing.T, stored string) (string, error) {
	content, _, err := readAll(t, "-", files.Options{Stdin: strings.NewReader(stored)})
	return content, err
}

func packings() map[string]string {
	one := map[string]string{"a": sample}
	return map[string]string{
		"gzip": gzipped(sample), "zstd": zstded(sample), "bzip2": sampleBzip2, "xz": xzed(sample),
		"zip": zipped(one), "tar.gz": gzipped(tarred(one)),
	}
}

func TestEveryPackingIsRecognised(t *testing.T) {
	all := packings()
	all["nested"] = zstded(tarred(map[string]string{"x": zipped(map[string]string{"y": xzed(gzipped(sample))})}))
	all["two members"] = gzipped(sample[:7]) + gzipped(sample[7:])
	all["pzstd"] = "\x50\x2A\x4D\x18\x00\x00\x00\x00" + zstded(sample)
	all["2 GiB window"] = "\x28\xB5\x2F\xFD\x00\xA8\xA1\x00\x00" + sample
	all["UTF-8 mark"] = "\uFEFF" + sample
	all["UTF-16 mark"] = gzipped("\xFE\xFF\x00" + strings.Join(strings.Split(sample, ""), "\x00"))
	for name, stored := range all {
		fromStream, streamErr := readStream(t, stored)
		fromFile, _, err := readAll(t, filepath.Join(folderOf(t, map[string]string{"f": stored}), "f"), files.Options{})
		if fromStream != sample || fromFile != sample {
			t.Errorf("%s: %q (%v) and %q (%v)", name, fromStream, streamErr, fromFile, err)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	all := packings()
	all["tar"] = tarred(map[string]string{"a": sample, "b": sample})[:5*512] // one closing block is enough
	for name, stored := range all {
		for n := 8; n < len(stored); n += 1 + n/300*63 {
			if content, err := readStream(t, stored[:n]); err == nil || !strings.Contains(err.Error(), "byte") {
				t.Fatalf("%s cut to %d of %d bytes: %q, %v", name, n, len(stored), content, err)
			}
		}
	}
}

func TestContainersReadLikeTheirFolder(t *testing.T) {
	members := map[string]string{
		"10": "ten ", "2": "two ", "sub/a9": "nine ", "sub/a11": gzipped("eleven"), "empty": "",
		".hidden": "no", "picture": "\x89PNG\x00", "report": zipped(map[string]string{"mimetype": "no"}),
		"beta.tsv": "word\tcount\tmean_tau\n",
	}
	packed := folderOf(t, map[string]string{"tar": tarred(members), "zip": zipped(members)})
	for _, input := range []string{folderOf(t, members), filepath.Join(packed, "tar"), filepath.Join(packed, "zip")} {
		for _, c := range []struct {
			options       files.Options
			want, skipped string
		}{
			{files.Options{}, "two ten nine eleven", ".hidden beta.tsv picture report"},
			{files.Options{Exclude: []string{"sub", "[bpr]*"}}, "two ten ", ".hidden beta.tsv picture report a9 a11"},
			{files.Options{Include: []string{".h*", "sub/a?"}}, "nonine ", "2 10 beta.tsv empty picture report a11"},
		} {
			if got, skipped, err := readAll(t, input, c.options); got != c.want || strings.Join(skipped, " ") != c.skipped {
				t.Errorf("%s, %+v: %q, skipping %v (%v)", input, c.options, got, skipped, err)
			}
		}
	}
}

const post = "From a@example.org Mon Jan  5 10:00:00 2009\nFrom: a@example.org\nSubject: s\n\nbody\n\n"

func TestAFolderKeepsItsMainKind(t *testing.T) {
	prose := strings.Repeat(sample, 50)
	if got, skipped, _ := readAll(t, folderOf(t, map[string]string{"list": post, "README": prose}), files.Options{}); got != post {
		t.Errorf("a README outweighed the mailbox; skipped %v", skipped)
	}
	if got, skipped, _ := readAll(t, folderOf(t, map[string]string{"stray": post, "book": prose}), files.Options{}); got != prose {
		t.Errorf("a stray message outweighed the book; skipped %v", skipped)
	}
}

func TestAMaildirsUndeliveredMessagesAreSkipped(t *testing.T) {
	members := map[string]string{"box/cur/1": letter("1"), "box/tmp/2": letter("2"), "other/tmp/3": letter("3")}
	for _, input := range []string{folderOf(t, members), folderOf(t, map[string]string{"tar": tarred(members)})} {
		if got, skipped, err := readAll(t, input, files.Options{}); got != letter("1")+letter("3") || !slices.Equal(skipped, []string{"2"}) {
			t.Errorf("%q, skipping %v (%v)", got, skipped, err)
		}
	}
}

func TestAnUnreadableFolderCanBeExcluded(t *testing.T) {
	root := folderOf(t, map[string]string{"book": sample})
	locked := filepath.Join(root, "locked")
	if err := os.Mkdir(locked, 0); err != nil {
		t.Fatal(err)
	} else if _, err := os.ReadDir(locked); err == nil {
		t.Skip("this user can read any folder")
	}
	if _, _, err := readAll(t, root, files.Options{}); err == nil || !strings.Contains(err.Error(), "--exclude") {
		t.Errorf("got %v", err)
	}
	if got, _, err := readAll(t, root, files.Options{Exclude: []string{"locked"}}); got != sample {
		t.Errorf("got %q (%v)", got, err)
	}
}

func TestASparseMemberIsSkipped(t *testing.T) {
	root := folderOf(t, map[string]string{"book": sample, "holes": strings.Repeat(sample, 2000)})
	if err := os.Truncate(filepath.Join(root, "holes"), 1<<20); err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"gnu", "pax"} {
		stored, err := exec.Command("tar", "--sparse", "--format", format, "-C", root, "-cf", "-", "book", "holes").Output()
		if err != nil || len(stored) > 1<<20 {
			t.Skip("this needs GNU tar, and a file system with holes")
		}
		got, skipped, err := readAll(t, "-", files.Options{Stdin: bytes.NewReader(stored)})
		if got != sample || !slices.Equal(skipped, []string{"holes"}) {
			t.Errorf("%s: %d bytes, skipping %v (%v)", format, len(got), skipped, err)
		}
	}
}

func TestOnlyAnOversizePostIsSkipped(t *testing.T) {
	for size, skipped := range map[int]bool{5 << 20: false, source.MaxPost + 1: true, source.MaxPost + 9<<20: true} {
		large := post + strings.Repeat("x", size-len(post)-2) + "\n\n"
		want := post + large + post
		if skipped {
			want = post + "!" + post
		}
		if got, err := readStream(t, post+large+post); got != want {
			t.Errorf("a post of %d bytes: %d bytes read, want %d (%v)", size, len(got), len(want), err)
		}
	}
}

func TestFilesDecompressedAheadKeepTheirOrderAndErrors(t *testing.T) {
	members, want := map[string]string{}, ""
	for i := range 9 {
		content := strings.Repeat(fmt.Sprintln("file", i), i*i*20_000)
		members[fmt.Sprint(i)], want = gzipped(content), want+content
	}
	if got, _, err := readAll(t, folderOf(t, members), files.Options{}); got != want {
		t.Errorf("%d bytes, want %d (%v)", len(got), len(want), err)
	}
	members["4"] = members["4"][:len(members["4"])-9]
	if _, _, err := readAll(t, folderOf(t, members), files.Options{}); err == nil || !strings.Contains(err.Error(), "4: the gzip data is truncated") {
		t.Errorf("got %v", err)
	}
	goleak.VerifyNone(t)
}

func TestSmallFilesAreKeptFromTheListingWithinTheBudget(t *testing.T) {
	for memory, want := range map[int64]string{0: "listed", 1: "edited"} {
		path := filepath.Join(folderOf(t, map[string]string{"f": "listed"}), "f")
		set, err := files.Open(t.Context(), []string{path}, files.Options{Memory: memory})
		if err := errors.Join(err, os.WriteFile(path, []byte("edited"), 0o644)); err != nil {
			t.Fatal(err)
		}
		r, err := set.Files[0].Open(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := io.ReadAll(r); string(got) != want {
			t.Errorf("within %d bytes: %q", memory, got)
		}
		r.Close()
		set.Close()
	}
}

func TestTheWindowIsLimited(t *testing.T) {
	wide := []byte(xzed(sample))
	header := wide[12 : 12+4*(int(wide[12])+1)]
	header[bytes.Index(header, []byte{0x21, 1})+2] = 39 // 3 GiB
	binary.LittleEndian.PutUint32(header[len(header)-4:], crc32.ChecksumIEEE(header[:len(header)-4]))
	for _, stored := range []string{string(wide), "\x28\xB5\x2F\xFD\x00\xB0\xA1\x00\x00" + sample} {
		if _, err := readStream(t, stored); err == nil || !strings.Contains(err.Error(), "limit of 2 GiB") {
			t.Errorf("got %v", err)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	compressed, contained := sample, sample
	for range 9 {
		compressed, contained = gzipped(compressed), zipped(map[string]string{"z": contained})
	}
	for _, stored := range []string{compressed, contained} {
		if _, err := readStream(t, stored); err == nil || !strings.Contains(err.Error(), "more than 8") {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, seed := range []string{tarred(map[string]string{"a": sample, "b/c": post}), zipped(map[string]string{"a": gzipped(post)}), "\xFF\xFEa\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stored string) {
		first, err := readStream(t, stored)
		if again, _ := readStream(t, stored); again != first || err != nil && !strings.Contains(err.Error(), "standard input") {
			t.Errorf("%q, then %q; error %v", first, again, err)
		}
	})
}

// noise is text that hardly compresses.
func noise(size int) string {
	data := make([]byte, size/2)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return hex.EncodeToString(data)
}

func TestExpansionIsLimited(t *testing.T) {
	files.LowerFreeExpansion(t, 4<<20)
	megabyte := strings.Repeat("a\n", 512<<10)
	if _, err := readStream(t, zstded(megabyte)); err != nil {
		t.Errorf("a small file may expand freely: %v", err)
	}
	if _, err := readStream(t, zstded(tarred(map[string]string{"a": megabyte, "b": megabyte, "c": megabyte}))); err != nil {
		t.Errorf("a tar's bytes count once: %v", err)
	}
	small := zstded(megabyte)
	for name, stored := range map[string]string{
		"one stream":   zstded(strings.Repeat(megabyte, 5)),
		"a tar":        zstded(tarred(map[string]string{"a": strings.Repeat(megabyte, 5)})),
		"a long one":   zstded(strings.Repeat(megabyte, 20)) + zstded(noise(1<<20)),
		"in a tar":     tarred(map[string]string{"a": zstded(strings.Repeat(megabyte, 5)), "b": noise(1 << 20)}),
		"a zip":        zipped(map[string]string{"a": strings.Repeat(megabyte, 5)}),
		"many members": zipped(map[string]string{"a": small, "b": small, "c": small, "d": small, "e": small}),
	} {
		if _, err := readStream(t, stored); err == nil || !strings.Contains(err.Error(), "decompression bomb") || strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
