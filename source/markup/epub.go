package markup

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
	"golang.org/x/net/html/charset"

	"wordburst/internal/source/htmltext"
	"wordburst/internal/source/pieces"
	"wordburst/source"
)

// EPUB reads a book's pages in the order of its spine, less its table of contents. Only the
// index of its zip file tells a book from other zip files, so it sniffs nothing.
var EPUB = &source.Decoder{Name: "epub", Title: "an EPUB book", Sniff: func([]byte) bool { return false }, Decode: decodeEPUB, Seeks: true}

// EPUBMark is the member that makes a zip file a book.
const EPUBMark = "META-INF/container.xml"

func decodeEPUB(doc *source.Document) (source.Decoded, error) {
	data, err := doc.Whole()
	if err != nil {
		return source.Decoded{}, err
	}
	book, err := zip.NewReader(data, data.Size())
	if err != nil {
		return source.Decoded{}, damagedBook(err)
	}
	pages, err := spineOf(book)
	if err != nil {
		return source.Decoded{}, damagedBook(err)
	} else if isLocked(book, pages) {
		return source.Decoded{}, source.Refusal("an EPUB book that is encrypted: get a copy without DRM")
	}
	var page io.Reader
	return source.Decoded{Reader: pieces.Reader(func(dst []byte) ([]byte, error) {
		if page == nil && len(pages) == 0 {
			return dst, io.EOF
		} else if page == nil {
			file, err := book.Open(pages[0]) // it holds nothing to close
			if err != nil {
				return dst, damagedBook(err)
			}
			page, pages = htmltext.Reader(file, source.MaxPost), pages[1:]
		}
		dst = slices.Grow(dst, 4<<10)
		n, err := page.Read(dst[:cap(dst)])
		if errors.Is(err, io.EOF) {
			page = nil
		} else if err != nil {
			return dst, damagedBook(err)
		}
		return dst[:n], nil
	})}, nil
}

func damagedBook(cause error) error {
	return fmt.Errorf("the EPUB book is damaged (%q): fetch or copy the file again", cause.Error())
}

func spineOf(book fs.FS) (pages []string, err error) {
	var container struct {
		Root struct {
			Path string `xml:"full-path,attr"`
		} `xml:"rootfiles>rootfile"`
	}
	var contents struct {
		Items []struct {
			ID         string `xml:"id,attr"`
			Link       string `xml:"href,attr"`
			Type       string `xml:"media-type,attr"`
			Properties string `xml:"properties,attr"`
		} `xml:"manifest>item"`
		Spine []struct {
			ID string `xml:"idref,attr"`
		} `xml:"spine>itemref"`
	}
	if err := readXML(book, EPUBMark, &container); err != nil {
		return nil, err
	} else if err := readXML(book, container.Root.Path, &contents); err != nil {
		return nil, err
	}
	links := map[string]string{}
	for _, item := range contents.Items {
		if strings.Contains(item.Type, "html") && !slices.Contains(strings.Fields(item.Properties), "nav") {
			links[item.ID] = path.Join(path.Dir(container.Root.Path), unescapeLink(item.Link))
		}
	}
	for _, item := range contents.Spine {
		if link := links[item.ID]; link != "" {
			pages = append(pages, link)
			delete(links, item.ID)
		}
	}
	return pages, nil
}

func unescapeLink(link string) string {
	if plain, err := url.PathUnescape(link); err == nil {
		return plain
	}
	return link
}

// isLocked passes over encrypted fonts, which many open books have.
func isLocked(book fs.FS, pages []string) bool {
	var encryption struct {
		Files []struct {
			Link string `xml:"URI,attr"`
		} `xml:"EncryptedData>CipherData>CipherReference"`
	}
	_ = readXML(book, "META-INF/encryption.xml", &encryption) // most books have none
	for _, file := range encryption.Files {
		if slices.Contains(pages, unescapeLink(file.Link)) {
			return true
		}
	}
	return false
}

func readXML(book fs.FS, name string, into any) error {
	const largest = 16 << 20
	file, err := book.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	decoder := xml.NewDecoder(io.LimitReader(file, largest))
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel
	return decoder.Decode(into)
}
