package files

import "io"

// redirected returns the content of a standard input that is a plain file, which needs no copy, or else nil.
func redirected(f *File, c *content) *io.SectionReader {
	stdin, ok := c.raw.(borrowed)
	if !ok || c.compressed {
		return nil
	}
	info, err := stdin.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	position, err := stdin.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	start := position - f.read.Load() // the caller may have read some of it before
	return io.NewSectionReader(unshrinking{stdin.File}, start, info.Size()-start)
}
