package objects

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"wordburst/source"
)

const attempts = 7

// These are variables for the tests.
var (
	// firstPause doubles with each attempt, so that all take about 6 seconds.
	firstPause = 100 * time.Millisecond
	// stallTimeout is how long a connection may bring nothing.
	stallTimeout = 30 * time.Second
)

// An Error is a failure to get at an object, for which its content is not to blame.
type Error struct {
	message   string
	status    int // of HTTP, if the server answered
	temporary bool
}

func (e *Error) Error() string { return e.message }

func refusal(status int, message string) *Error {
	temporary := status >= 500 && status != http.StatusNotImplemented || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout
	return &Error{Redact(message), status, temporary}
}

// describe makes an [Error] of a network's failure, without the address that was asked for.
func describe(err error) error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	} else if err == nil || errors.Is(err, source.ErrChanged) {
		return err
	}
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	lookup, isLookup := errors.AsType[*net.DNSError](err)
	cause := regexp.MustCompile(`\?[^\s"]*`).ReplaceAllString(Redact(err.Error()), "") // it may quote a relative address
	return &Error{message: "the connection failed: " + cause, temporary: !untrusted && (!isLookup || !lookup.IsNotFound)}
}

// gone turns the answers that mean that a listed version is no longer there into [source.ErrChanged].
func gone(err error) error {
	switch statusOf(err) {
	case http.StatusNotFound, http.StatusRequestedRangeNotSatisfiable:
		return source.ErrChanged
	}
	return err
}

func statusOf(err error) int {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.status
	}
	return 0
}

// retry calls try until it succeeds, or fails for good.
func retry(ctx context.Context, try func() error) error {
	for attempt := 0; ; attempt++ {
		err := describe(try())
		if failure, ok := errors.AsType[*Error](err); !ok || !failure.temporary || attempt == attempts-1 {
			return cmp.Or(ctx.Err(), err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(firstPause << attempt):
		}
	}
}
