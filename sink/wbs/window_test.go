package wbs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"
)

// framed is a zstd frame of one raw block, with the header given (RFC 8878, section 3.1.1).
func framed(header string, content []byte) []byte {
	const lastRaw = 1
	block := binary.LittleEndian.AppendUint32(nil, uint32(len(content))<<3|lastRaw)[:3]
	return slices.Concat([]byte("\x28\xb5\x2f\xfd"+header), block, content)
}

func TestAWindowOver64MiBIsRefused(t *testing.T) {
	_, content := fixture(t)
	if got := mustRead(t, framed("\x00\x80", content), 0).Summary.Length; got != 28 {
		t.Errorf("with a window of 64 MiB, it has %d words", got)
	}
	for name, header := range map[string]string{"72 MiB, the next size": "\x00\x81", "one segment of 64 MiB and a byte": "\xa0\x01\x00\x00\x04"} {
		_, err := Read(bytes.NewReader(framed(header, content)), 0)
		if !errors.Is(err, zstd.ErrWindowSizeExceeded) && !errors.Is(err, zstd.ErrDecoderSizeExceeded) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
