// Package objects reads and writes object storage (s3://), and reads web addresses (https://).
//
// Every read is tied to the version of the object that was listed. No name or error that
// leaves the package holds a key, a login or the query of a web address.
package objects

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

// A Store holds a run's connections and secrets. It connects when it is first used.
type Store struct {
	addresses map[string]string // as they were given, by their public names
	web       func() *http.Client
	s3        func() (*s3, error)
}

type storeKey struct{}

// WithStore returns a context that carries a store, which is new unless ctx has one.
// Only with metadata does a new one ask a metadata service for credentials.
func WithStore(ctx context.Context, metadata bool) context.Context {
	if ctx.Value(storeKey{}) != nil {
		return ctx
	}
	return context.WithValue(ctx, storeKey{}, &Store{
		addresses: map[string]string{},
		web:       sync.OnceValue(newWebClient),
		s3:        sync.OnceValues(func() (*s3, error) { return connect(metadata) }),
	})
}

// From returns the store of a context, or a new one.
func From(ctx context.Context) *Store { return WithStore(ctx, false).Value(storeKey{}).(*Store) }

// Conceal replaces each address by a public name, by which the store knows it from then on.
// It is to be called before the store is used.
func (s *Store) Conceal(names []string) []string {
	names = slices.Clone(names)
	given := slices.Clone(names)
	for i, address := range given {
		public := Public(address)
		if public == address {
			continue
		}
		name := public
		for n := 2; cmp.Or(s.addresses[name], address) != address || slices.Contains(given, name); n++ {
			name = fmt.Sprintf("%s (%d)", public, n)
		}
		names[i], s.addresses[name] = name, address
	}
	return names
}

// An Object is one version of a remote file.
type Object struct {
	Name string
	// Path is its place below the prefix that was listed, or "" if it was named itself.
	Path string
	Size int64 // or -1 if unknown
	// Version changes whenever the content does. It is "" if the server does not say.
	Version string

	ranged bool // parts of it can be fetched
	// get returns the bytes from an offset, and at least up to an end unless that is -1.
	get func(ctx context.Context, offset, end int64) (io.ReadCloser, error)
}

// List returns the object that a name stands for, or all those below a prefix.
func (s *Store) List(ctx context.Context, name string) (found []*Object, err error) {
	address := cmp.Or(s.addresses[name], name)
	if IsS3(address) {
		found, err = s.listBucket(ctx, address)
	} else {
		found, err = s.listWeb(ctx, Public(name), address)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Public(name), err)
	}
	return found, nil
}

func newTransport() *http.Transport {
	return &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSHandshakeTimeout: stallTimeout, ResponseHeaderTimeout: 2 * stallTimeout,
		DialContext:         (&net.Dialer{Timeout: stallTimeout}).DialContext,
		MaxIdleConnsPerHost: 2 * MaxParallel, IdleConnTimeout: 30 * time.Second,
		DisableCompression: true, // offsets are into the stored bytes
	}
}
