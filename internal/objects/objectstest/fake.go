package objectstest

import (
	"bytes"
	"cmp"
	"crypto/md5"
	"crypto/rand"
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// A fake is one bucket of S3. It checks the access key, but no signature.
type fake struct {
	bucket  string
	mu      sync.Mutex
	objects map[string]stored
	uploads map[string][]byte
}

type stored struct {
	content []byte
	etag    string
}

func newFake(bucket string) *fake {
	return &fake{bucket: bucket, objects: map[string]stored{}, uploads: map[string][]byte{}}
}

func refuse(w http.ResponseWriter, status int, code string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, "<Error><Code>%s</Code></Error>", code)
}

func (f *fake) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	bucket, key, _ := strings.Cut(r.URL.Path[1:], "/")
	switch login := r.Header.Get("Authorization") + r.URL.Query().Get("X-Amz-Credential"); {
	case login == "":
		refuse(w, http.StatusForbidden, "AccessDenied")
	case !strings.Contains(login, AccessKey+"/"):
		refuse(w, http.StatusForbidden, "InvalidAccessKeyId")
	case bucket != f.bucket:
		refuse(w, http.StatusNotFound, "NoSuchBucket")
	case key == "":
		f.serveBucket(w, r)
	case r.Method == http.MethodGet || r.Method == http.MethodHead:
		f.read(w, r, key)
	default:
		f.write(w, r, key)
	}
}

func (f *fake) read(w http.ResponseWriter, r *http.Request, key string) {
	f.mu.Lock()
	object, found := f.objects[key]
	f.mu.Unlock()
	if !found {
		refuse(w, http.StatusNotFound, "NoSuchKey")
		return
	}
	w.Header().Set("ETag", object.etag)
	http.ServeContent(w, r, "", time.Unix(1e9, 0), bytes.NewReader(object.content))
}

func (f *fake) write(w http.ResponseWriter, r *http.Request, key string) {
	body, _ := io.ReadAll(r.Body)
	f.mu.Lock()
	defer f.mu.Unlock()
	put := func(content []byte) { f.objects[key] = stored{content, fmt.Sprintf(`"%x"`, md5.Sum(content))} }
	switch id := r.URL.Query().Get("uploadId"); {
	case r.URL.Query().Has("uploads"):
		id = rand.Text()
		f.uploads[id] = nil
		fmt.Fprintf(w, "<InitiateMultipartUploadResult><UploadId>%s</UploadId></InitiateMultipartUploadResult>", id)
	case r.Method == http.MethodPut && id != "":
		f.uploads[id] = append(f.uploads[id], body...)
	case r.Method == http.MethodPut:
		put(body)
	case r.Method == http.MethodPost:
		put(f.uploads[id])
		delete(f.uploads, id)
		fmt.Fprintf(w, "<CompleteMultipartUploadResult><Bucket>%s</Bucket></CompleteMultipartUploadResult>", f.bucket)
	case id != "":
		delete(f.uploads, id)
		w.WriteHeader(http.StatusNoContent)
	default:
		delete(f.objects, key)
		w.WriteHeader(http.StatusNoContent)
	}
}

func (f *fake) serveBucket(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch query := r.URL.Query(); {
	case query.Has("location"):
		fmt.Fprint(w, "<LocationConstraint/>")
	case query.Has("uploads"):
		fmt.Fprintf(w, "<ListMultipartUploadsResult>%s</ListMultipartUploadsResult>", strings.Repeat("<Upload/>", len(f.uploads)))
	case r.Method == http.MethodGet:
		f.list(w, query.Get("prefix"), cmp.Or(query.Get("continuation-token"), query.Get("start-after")))
	}
}

func (f *fake) list(w io.Writer, prefix, after string) {
	const pageSize = 50
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(f.objects)), func(key string) bool { return key <= after || !strings.HasPrefix(key, prefix) })
	fmt.Fprint(w, "<ListBucketResult>")
	for _, key := range keys[:min(len(keys), pageSize)] {
		fmt.Fprintf(w, "<Contents><Key>%s</Key><Size>%d</Size><ETag>%s</ETag></Contents>", html.EscapeString(key), len(f.objects[key].content), f.objects[key].etag)
	}
	if len(keys) > pageSize {
		fmt.Fprintf(w, "<IsTruncated>true</IsTruncated><NextContinuationToken>%s</NextContinuationToken>", html.EscapeString(keys[pageSize-1]))
	}
	fmt.Fprint(w, "</ListBucketResult>")
}
