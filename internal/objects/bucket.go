package objects

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/s3utils"

	"wordburst/source"
)

// A place is a key, or a prefix, in a bucket.
type place struct {
	*s3
	bucket, key string
}

func (s *Store) locate(address string) (p place, err error) {
	p.bucket, p.key, _ = strings.Cut(address[len("s3://"):], "/")
	if Public(address) != address {
		return p, errors.New("an address takes no keys: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	} else if s3utils.CheckValidBucketName(p.bucket) != nil || strings.Contains(p.bucket, ":") {
		return p, errors.New("the address must be s3://BUCKET/KEY; for another server than Amazon's, set AWS_ENDPOINT_URL")
	} else if err := s3utils.CheckValidObjectNamePrefix(p.key); err != nil {
		return p, err
	}
	p.s3, err = s.s3()
	return p, err
}

func (p place) isFolder() bool { return p.key == "" || strings.HasSuffix(p.key, "/") }

// listBucket takes a key as a prefix only up to a slash, and only if no object with content has it.
func (s *Store) listBucket(ctx context.Context, address string) ([]*Object, error) {
	p, err := s.locate(address)
	if err != nil {
		return nil, err
	}
	var named []*Object
	var denied error // a refusal of HEAD gives no reason, and that of the listing will
	if !p.isFolder() {
		info, err := p.stat(ctx)
		switch status := statusOf(err); {
		case err == nil && info.Size > 0:
			return []*Object{p.object(address, info)}, nil
		case err == nil:
			named = []*Object{p.object(address, info)}
		case status/100 != 4:
			return nil, err
		case status != http.StatusNotFound:
			denied = err
		}
	}
	found, err := p.listBelow(ctx, address)
	switch {
	case len(found) == 0 && named != nil && (err == nil || statusOf(err) == http.StatusForbidden):
		return named, nil
	case len(found) == 0 && denied != nil:
		return nil, cmp.Or(err, denied)
	case len(found) == 0 && err == nil && strings.ContainsAny(p.key, "*?"):
		return nil, errors.New("no such object: name the prefix, and give a pattern with --include")
	case len(found) == 0 && err == nil:
		return nil, errors.New("no such object, and none below it: check the key")
	}
	return found, err
}

func (p place) stat(ctx context.Context) (info minio.ObjectInfo, err error) {
	err = p.retry(ctx, func() (err error) {
		info, err = p.StatObject(ctx, p.bucket, p.key, minio.StatObjectOptions{})
		return err
	})
	return info, err
}

// listBelow goes on after the last key if a page fails.
func (p place) listBelow(ctx context.Context, address string) (found []*Object, err error) {
	options := minio.ListObjectsOptions{Prefix: p.key, Recursive: true, FetchOwner: new(false)}
	if !p.isFolder() {
		options.Prefix += "/"
	}
	root := strings.TrimSuffix(address, "/") + "/"
	err = p.retry(ctx, func() error {
		for info := range p.ListObjectsIter(ctx, p.bucket, options) {
			if info.Err != nil {
				return info.Err
			}
			options.StartAfter = info.Key
			if member := (place{p.s3, p.bucket, info.Key}); !member.isFolder() {
				path := strings.TrimPrefix(info.Key, options.Prefix)
				o := member.object(root+path, info)
				o.Path, found = path, append(found, o)
			}
		}
		return nil
	})
	return found, err
}

func (p place) object(name string, info minio.ObjectInfo) *Object {
	etag, size := info.ETag, info.Size
	get := func(ctx context.Context, offset, end int64) (io.ReadCloser, error) {
		var options minio.GetObjectOptions
		options.Set("Range", byteRange(offset, end))
		body, now, header, err := p.GetObject(ctx, p.bucket, p.key, options)
		if err != nil {
			return nil, p.explain(err)
		}
		got := answerOf(body, header, now.Size)
		if now.ETag != etag || got.size != size {
			body.Close()
			return nil, source.ErrChanged
		}
		return got.from(offset)
	}
	return &Object{Name: name, Size: size, Version: etag, ranged: true, get: get}
}

// ETag returns that of an object, or "" if it cannot be had.
func (s *Store) ETag(ctx context.Context, address string) string {
	p, err := s.locate(address)
	if err != nil {
		return ""
	}
	info, _ := p.stat(ctx)
	return info.ETag
}

func (c *s3) retry(ctx context.Context, try func() error) error {
	return retry(ctx, func() error { return c.explain(try()) })
}

// explain gives a refusal's code but not the server's own words, which may quote a key or a signature.
func (c *s3) explain(err error) error {
	answer, ok := errors.AsType[minio.ErrorResponse](err)
	if !ok {
		return err
	}
	advice := map[string]string{
		"InvalidAccessKeyId":    "the server does not know the access key: check AWS_ACCESS_KEY_ID, or the profile",
		"SignatureDoesNotMatch": "the secret key is wrong: check AWS_SECRET_ACCESS_KEY, or the profile",
		"ExpiredToken":          "the credentials have expired: renew them",
		"AccessDenied":          "access is denied: check what these credentials may do",
		"NoSuchBucket":          "there is no such bucket",
		"InvalidObjectState":    "it is archived: restore it, or leave it out with --exclude",
		"RequestTimeTooSkewed":  "this machine's clock is wrong",
	}[answer.Code]
	switch {
	case c.anonymous && answer.StatusCode == http.StatusForbidden:
		advice = "access is denied, and no credentials were found: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or for this machine's role add --s3-metadata"
	case advice == "" && answer.Region != "" && answer.StatusCode <= http.StatusBadRequest:
		advice = fmt.Sprintf("the server refused, and the bucket is in the region %.40s: check AWS_REGION", answer.Region)
	}
	failure := refusal(answer.StatusCode, fmt.Sprintf("%s (%.60s)", cmp.Or(advice, "the server refused"), answer.Code))
	failure.temporary = failure.temporary || answer.Code == "RequestTimeout" || answer.Code == "InternalError"
	return failure
}
