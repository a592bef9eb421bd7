package source

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
)

// Encoding returns the encoding with an IANA or WHATWG name, or nil for UTF-8.
func Encoding(name string) (encoding.Encoding, error) {
	for _, spelling := range []string{name, strings.ReplaceAll(name, "-", "")} {
		found, _ := ianaindex.IANA.Encoding(spelling)
		if found == nil {
			found, _ = htmlindex.Get(spelling)
		}
		if found == unicode.UTF8 {
			return nil, nil
		} else if found != nil {
			return found, nil
		}
	}
	return nil, fmt.Errorf("unknown encoding %q: use a name such as latin1, windows-1252, koi8-r, gbk or utf-16le", name)
}
