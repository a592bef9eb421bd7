package markup

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"wordburst/internal/source/pieces"
	"wordburst/source"
)

// WET reads the text that Common Crawl has drawn from its pages, and refuses the crawl itself.
var WET = &source.Decoder{Name: "wet", Title: "a web crawl", Sniff: sniffWARC, Decode: decodeWET}

const errCrawl = source.Refusal("a WARC file, which holds pages as they were served: use the crawl's WET files, or unpack its pages with warcat extract")

func sniffWARC(head []byte) bool {
	return bytes.HasPrefix(head, []byte("WARC/")) && bytes.Contains(head, []byte("\nWARC-Type:"))
}

func decodeWET(doc *source.Document) (source.Decoded, error) {
	head, _ := doc.Head(source.HeadSize)
	if _, err := io.Copy(io.Discard, readWET(bytes.NewReader(head))); errors.Is(err, errCrawl) {
		return source.Decoded{}, err
	}
	return source.Decoded{Reader: readWET(doc)}, nil
}

type crawl struct {
	in     *bufio.Reader
	offset int64
	left   int64 // of the record's content
	isText bool
}

func readWET(r io.Reader) io.Reader {
	return pieces.Reader((&crawl{in: bufio.NewReaderSize(r, 64<<10)}).next)
}

func (c *crawl) next(dst []byte) ([]byte, error) {
	if c.left == 0 {
		return append(dst, '\n'), c.readHeader()
	}
	size := int(min(c.left, 64<<10))
	dst = slices.Grow(dst, size)[:size]
	n, err := c.in.Read(dst)
	c.left, c.offset = c.left-int64(n), c.offset+int64(n)
	if !c.isText {
		n = 0
	}
	return dst[:n], c.explain(err)
}

func (c *crawl) readHeader() error {
	kind, size := "", ""
	for begun := false; ; {
		raw, err := c.in.ReadSlice('\n')
		c.offset += int64(len(raw))
		line := string(bytes.TrimSpace(raw))
		name, value, _ := strings.Cut(line, ":")
		switch {
		case errors.Is(err, io.EOF) && !begun && line == "":
			return err
		case err != nil:
			return c.explain(err)
		case line == "" && begun:
			return c.begin(kind, size)
		case strings.EqualFold(name, "WARC-Type"):
			kind = strings.TrimSpace(value)
		case strings.EqualFold(name, "Content-Length"):
			size = strings.TrimSpace(value)
		case !begun && line != "" && !strings.HasPrefix(line, "WARC/"):
			return c.explain(io.EOF)
		}
		begun = begun || line != ""
	}
}

func (c *crawl) begin(kind, size string) error {
	left, err := strconv.ParseUint(size, 10, 63)
	if err != nil {
		return c.explain(io.EOF)
	} else if kind != "conversion" && kind != "warcinfo" {
		return errCrawl
	}
	c.left, c.isText = int64(left), kind == "conversion"
	return nil
}

func (c *crawl) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, bufio.ErrBufferFull) {
		return fmt.Errorf("the WET data is truncated or damaged at byte %d: fetch or copy the file again", c.offset)
	}
	return err
}
