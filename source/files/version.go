package files

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/cespare/xxhash/v2"

	"wordburst/internal/parallel"
	"wordburst/source"
)

// Examine is [File.Examine] for any one file on disk.
func Examine(ctx context.Context, path string, earlier source.Version) (source.Version, source.Change, error) {
	info, err := os.Stat(path)
	if err != nil {
		return earlier, source.Rewritten, err
	}
	f := onDisk(path, info)
	f.freeze()
	return f.Examine(ctx, earlier)
}

// Examine returns the version of a file listed with a [Memo], and how it differs
// from an earlier one. It reads the file only if the stamps differ.
func (f *File) Examine(ctx context.Context, earlier source.Version) (source.Version, source.Change, error) {
	if f.holder.stamp != "" && f.holder.stamp == earlier.Stamp {
		return earlier, source.Unchanged, nil
	}
	now := source.Version{Stamp: f.holder.stamp, Size: f.Size, Format: cmp.Or(f.formatName(), f.layout, f.decoderName(), string(f.Kind))}
	if f.remote != nil { // it would have to be fetched twice
		now.Digest = xxhash.Sum64String(now.Stamp)
		return now, source.Rewritten, nil
	}
	whole, start, err := f.digest(ctx, min(earlier.Size, f.Size))
	now.Digest = whole
	switch {
	case err != nil:
		return now, source.Rewritten, explainPath(f.Name, err)
	case now.Format != earlier.Format || now.Size < earlier.Size || start != earlier.Digest:
		return now, source.Rewritten, nil
	case now.Size > earlier.Size && f.decoder != nil && f.layout == "":
		return now, source.Rewritten, nil
	case now.Size > earlier.Size:
		return now, source.Extended, nil
	}
	return now, source.Unchanged, nil
}

// Verify returns [source.ErrChanged] unless the file still starts with what
// [File.Examine] found in it.
func (f *File) Verify(ctx context.Context, examined source.Version) error {
	if f.holder.remote != nil || examined.Stamp != "" && examined.Stamp == stampOf(f.holder.Path, f.holder.Size) {
		return nil
	}
	whole, _, err := f.digest(ctx, 0)
	if err == nil && whole == examined.Digest {
		return nil
	}
	return explainPath(f.Name, cmp.Or(err, source.ErrChanged))
}

const digestBlock = 256 << 10

var blocks = sync.Pool{New: func() any { return new([digestBlock]byte) }}

// digest hashes the stored bytes, and the first prefix of them, in one pass. A
// digest is the hash of the blocks' hashes, so that all cores can work on it.
func (f *File) digest(ctx context.Context, prefix int64) (whole, start uint64, err error) {
	sums := make([]byte, 8*(f.Size/digestBlock+1))
	last, lastSum := int(prefix/digestBlock), uint64(0)
	err = f.eachBlock(ctx, len(sums)/8, func(i int, block []byte) {
		binary.LittleEndian.PutUint64(sums[8*i:], xxhash.Sum64(block))
		if i == last {
			lastSum = xxhash.Sum64(block[:prefix%digestBlock])
		}
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = source.ErrChanged
	}
	whole = xxhash.Sum64(sums)
	return whole, xxhash.Sum64(binary.LittleEndian.AppendUint64(sums[:8*last], lastSum)), err
}

func (f *File) eachBlock(ctx context.Context, n int, visit func(i int, block []byte)) error {
	raw, err := f.open()
	if err != nil {
		return err
	}
	defer raw.Close()
	errs := make([]error, n)
	read := func(i int, from io.Reader) {
		buffer := blocks.Get().(*[digestBlock]byte)
		defer blocks.Put(buffer)
		block := buffer[:min(digestBlock, f.Size-int64(i)*digestBlock)]
		errs[i] = ctx.Err()
		if errs[i] == nil {
			_, errs[i] = io.ReadFull(from, block)
			visit(i, block)
		}
	}
	if at, ok := raw.(io.ReaderAt); ok {
		parallel.Each(n, func(_ *struct{}, i int) { read(i, io.NewSectionReader(at, int64(i)*digestBlock, digestBlock)) })
		return cmp.Or(errs...)
	}
	for i := range n {
		read(i, raw)
		if errs[i] != nil {
			return errs[i]
		}
	}
	return nil
}
