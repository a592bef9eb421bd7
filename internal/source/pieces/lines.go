package pieces

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"

	"wordburst/source"
)

// Lines returns what convert appends for each line of r, which it is given without its end.
func Lines(r io.Reader, convert func(dst, line []byte) []byte) io.Reader {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, source.MaxPost)
	return Reader(func(dst []byte) ([]byte, error) {
		if lines.Scan() {
			return convert(dst, lines.Bytes()), nil
		} else if errors.Is(lines.Err(), bufio.ErrTooLong) {
			return dst, fmt.Errorf("it has a line of over %d MiB: if it is plain text, add --input-format text", source.MaxPost>>20)
		}
		return dst, cmp.Or(lines.Err(), io.EOF)
	})
}
