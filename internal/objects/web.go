package objects

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"wordburst/source"
)

func newWebClient() *http.Client {
	return &http.Client{Transport: newTransport(), CheckRedirect: func(next *http.Request, via []*http.Request) error {
		next.Header.Del("Referer") // it would give the query away
		switch {
		case len(via) >= 10:
			return &Error{message: "it redirects more than 10 times"}
		case via[0].URL.Scheme == "https" && next.URL.Scheme != "https":
			return &Error{message: "it redirects to an address that is not encrypted"}
		}
		return nil
	}}
}

// listWeb asks for one byte, since an address that is signed for GET does not allow HEAD.
func (s *Store) listWeb(ctx context.Context, name, address string) ([]*Object, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return nil, errors.New("it is not a valid address")
	}
	o := &Object{Name: name}
	var first answer
	err = retry(ctx, func() (err error) {
		first, err = s.getWeb(ctx, address, 0, 1)
		return err
	})
	if statusOf(err) == http.StatusRequestedRangeNotSatisfiable {
		o.Version = "empty"
		return []*Object{o}, nil
	} else if err != nil {
		return nil, err
	}
	first.body.Close()
	if first.version != "" {
		o.Version = first.version + choiceIn(parsed)
	}
	o.Size, o.ranged = first.size, first.ranged && first.size >= 0 && first.version != ""
	o.get = func(ctx context.Context, offset, end int64) (io.ReadCloser, error) {
		got, err := s.getWeb(ctx, address, offset, end)
		if err != nil {
			return nil, err
		} else if got.version != first.version || got.size != first.size && min(got.size, first.size) >= 0 {
			got.body.Close()
			return nil, source.ErrChanged
		}
		return got.from(offset)
	}
	return []*Object{o}, nil
}

// choiceIn stands for a query that may choose the file, as in download?id=7, since two files may
// have one ETag or date. A signed query is another each time, and its servers' ETags go by content.
func choiceIn(address *url.URL) string {
	for key := range address.Query() {
		if lower := strings.ToLower(key); lower == "sig" || strings.HasSuffix(lower, "signature") {
			return ""
		}
	}
	hash := sha256.Sum256([]byte(address.RawQuery))
	return fmt.Sprintf(" %x", hash[:4])
}

// An answer is a server's to a request for a range, which it is free to ignore.
type answer struct {
	body        io.ReadCloser
	start, size int64 // size is of the whole, or -1
	ranged      bool
	version     string
}

func answerOf(body io.ReadCloser, header http.Header, length int64) answer {
	a := answer{body: body, size: length, version: cmp.Or(header.Get("ETag"), header.Get("Last-Modified"))}
	if part := header.Get("Content-Range"); part != "" {
		a.ranged, a.size = true, -1
		_, _ = fmt.Sscanf(part, "bytes %d-%d/%d", &a.start, new(int64), &a.size) // the size may be *
	}
	return a
}

// from returns the body from an offset into the whole.
func (a answer) from(offset int64) (io.ReadCloser, error) {
	_, err := io.CopyN(io.Discard, a.body, offset-a.start)
	if a.start > offset {
		err = &Error{message: "the server sent another part than was asked for"}
	}
	if err != nil {
		a.body.Close()
		return nil, err
	}
	return a.body, nil
}

func byteRange(offset, end int64) string {
	if end < 0 {
		return fmt.Sprintf("bytes=%d-", offset)
	}
	return fmt.Sprintf("bytes=%d-%d", offset, end-1)
}

func (s *Store) getWeb(ctx context.Context, address string, offset, end int64) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return answer{}, err
	}
	request.Header.Set("Range", byteRange(offset, end))
	request.Header.Set("User-Agent", "wordburst")
	response, err := s.web().Do(request) //nolint:bodyclose // the answer holds it
	if err != nil {
		return answer{}, err
	}
	status := response.StatusCode
	if status == http.StatusOK || status == http.StatusPartialContent {
		return answerOf(response.Body, response.Header, response.ContentLength), nil
	}
	response.Body.Close()
	message := fmt.Sprintf("the server answered %d %s", status, http.StatusText(status))
	if status == http.StatusForbidden && request.URL.RawQuery != "" {
		message += ": if the address is signed, it may have expired"
	}
	return answer{}, refusal(status, message)
}
