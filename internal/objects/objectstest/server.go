// Package objectstest gives a test a bucket on loopback: of a small fake, or of
// the real server that $WORDBURST_TEST_S3 names (scripts/s3/server.sh).
package objectstest

import (
	"bytes"
	"crypto/rand"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// The credentials that the servers take.
const (
	AccessKey = "wordburst"
	SecretKey = "test-secret"
)

// A Bucket is new and empty, behind a proxy that notes requests and can make trouble.
type Bucket struct {
	Name string

	t              *testing.T
	direct, behind *minio.Client // without the proxy, and with it

	mu        sync.Mutex
	requests  []string
	intercept Interceptor
}

// An Interceptor answers a request in place of the server, which it may call.
type Interceptor func(w http.ResponseWriter, r *http.Request, server http.Handler)

// Start points the AWS variables at a new bucket's server, and hides the user's own.
func Start(t *testing.T) *Bucket {
	t.Helper()
	b := &Bucket{Name: strings.ToLower(rand.Text()), t: t}
	endpoint := os.Getenv("WORDBURST_TEST_S3")
	if endpoint == "" {
		endpoint = serve(t, newFake(b.Name))
	}
	target, err := url.Parse(endpoint)
	b.must(err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog, proxy.Transport = log.New(io.Discard, "", 0), &http.Transport{DisableKeepAlives: true, DisableCompression: true}
	front := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { b.note(r)(w, r, proxy) }))
	b.direct, b.behind = b.client(endpoint), b.client(front)
	b.must(b.direct.MakeBucket(t.Context(), b.Name, minio.MakeBucketOptions{}))

	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("AWS_ENDPOINT_URL", front)
	t.Setenv("AWS_EC2_METADATA_SERVICE_ENDPOINT", serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the metadata service was asked") })))
	t.Setenv("AWS_CONFIG_FILE", filepath.Join(t.TempDir(), "config"))
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", filepath.Join(t.TempDir(), "credentials"))
	t.Setenv("AWS_ACCESS_KEY_ID", AccessKey)
	t.Setenv("AWS_SECRET_ACCESS_KEY", SecretKey)
	return b
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func (b *Bucket) client(endpoint string) *minio.Client {
	transport := &http.Transport{DisableKeepAlives: true}
	client, err := minio.New(strings.TrimPrefix(endpoint, "http://"),
		&minio.Options{Creds: credentials.NewStaticV4(AccessKey, SecretKey, ""), Region: "us-east-1", Transport: transport})
	b.must(err)
	return client
}

func (b *Bucket) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *Bucket) note(r *http.Request) Interceptor {
	b.mu.Lock()
	defer b.mu.Unlock()
	if r.Header.Get("Range") != "" {
		b.requests = append(b.requests, strings.TrimPrefix(r.URL.Path, "/"+b.Name+"/"))
	}
	if b.intercept == nil {
		return func(w http.ResponseWriter, r *http.Request, server http.Handler) { server.ServeHTTP(w, r) }
	}
	return b.intercept
}

// Intercept gives all further requests to f, or for nil to the server.
func (b *Bucket) Intercept(f Interceptor) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.intercept = f
}

// Fetched returns the key of each request for content since it was last called.
func (b *Bucket) Fetched() (keys []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	keys, b.requests = b.requests, nil
	return keys
}

// Address returns that of a key.
func (b *Bucket) Address(key string) string { return "s3://" + b.Name + "/" + key }

// Signed returns a web address of a key, which holds a signature.
func (b *Bucket) Signed(key string, life time.Duration) string {
	address, err := b.behind.PresignedGetObject(b.t.Context(), b.Name, key, life, nil)
	b.must(err)
	return address.String()
}

// Put stores an object, and returns its address.
func (b *Bucket) Put(key string, content []byte) string {
	options := minio.PutObjectOptions{DisableContentSha256: true, DisableMultipart: true}
	if _, err := b.direct.PutObject(b.t.Context(), b.Name, key, bytes.NewReader(content), int64(len(content)), options); err != nil {
		b.t.Error(err)
	}
	return b.Address(key)
}

// Get returns an object's content, and whether it is there.
func (b *Bucket) Get(key string) (string, bool) {
	body, _, _, err := minio.Core{Client: b.direct}.GetObject(b.t.Context(), b.Name, key, minio.GetObjectOptions{})
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return "", false
	}
	b.must(err)
	defer body.Close()
	content, err := io.ReadAll(body)
	b.must(err)
	return string(content), true
}

// Remove deletes an object.
func (b *Bucket) Remove(key string) {
	if err := b.direct.RemoveObject(b.t.Context(), b.Name, key, minio.RemoveObjectOptions{}); err != nil {
		b.t.Error(err)
	}
}

// Uploads counts the multipart uploads that have been neither completed nor given up.
func (b *Bucket) Uploads() int {
	found, err := minio.Core{Client: b.direct}.ListMultipartUploads(b.t.Context(), b.Name, "", "", "", "", 1000)
	b.must(err)
	return len(found.Uploads)
}

// Cut returns a writer that breaks its connection after n bytes of the body.
func Cut(w http.ResponseWriter, n int) http.ResponseWriter { return &cutter{w, n} }

type cutter struct {
	http.ResponseWriter
	left int
}

func (c *cutter) Write(p []byte) (int, error) {
	n, err := c.ResponseWriter.Write(p[:min(len(p), c.left)])
	c.left -= n
	if n < len(p) {
		_ = http.NewResponseController(c.ResponseWriter).Flush()
		panic(http.ErrAbortHandler)
	}
	return n, err
}
