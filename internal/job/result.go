package job

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"

	"wordburst/internal/objects"

	"github.com/cespare/xxhash/v2"
)

// A result is what the last analysis made, and of what.
type result struct {
	Key     uint64
	Outputs []string // their fingerprints
	Counts  json.RawMessage
}

func resultKey(settings string, listing Listing, inputs []*tracked) uint64 {
	hash := xxhash.New()
	fmt.Fprintf(hash, "%q %q", settings, listing.Skipped)
	for _, in := range inputs {
		fmt.Fprintf(hash, "%q %q %d %d", in.Name(), in.Version.Format, in.Version.Size, in.Version.Digest)
	}
	return hash.Sum64()
}

func newResult(ctx context.Context, key uint64, outputs []string, counts json.RawMessage) result {
	return result{key, fingerprints(ctx, outputs), counts}
}

// holds reports whether the outputs are what another analysis would write.
func (r result) holds(ctx context.Context, key uint64, outputs []string) bool {
	return r.Key == key && len(outputs) > 0 && !slices.Contains(r.Outputs, "") && slices.Equal(r.Outputs, fingerprints(ctx, outputs))
}

func fingerprints(ctx context.Context, paths []string) (all []string) {
	for _, path := range paths {
		if objects.IsS3(path) {
			all = append(all, objects.From(ctx).ETag(ctx, path))
		} else {
			all = append(all, Fingerprint(path))
		}
	}
	return all
}

// Fingerprint stands for the content of a small file. It is "" for what is not
// a regular file, or cannot be read.
func Fingerprint(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := xxhash.New()
	size, err := io.Copy(hash, file)
	if err != nil {
		return ""
	}
	return fmt.Sprint(size, hash.Sum64())
}
