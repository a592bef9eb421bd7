package objects

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"path"
	"time"

	"github.com/minio/minio-go/v7"
)

// An Upload is a multipart upload, so the object appears whole on Commit, or not at all.
type Upload struct {
	place
	ctx      context.Context
	name, id string
	parts    []minio.CompletePart
	buffer   []byte
	done     bool
}

// Prepare uploads what fill writes, without showing it. Call Discard afterwards.
func (s *Store) Prepare(ctx context.Context, address string, fill func(io.Writer) error) (*Upload, error) {
	u, err := s.begin(ctx, address)
	if err != nil {
		return nil, err
	}
	err = fill(u)
	if err == nil && (len(u.buffer) > 0 || len(u.parts) == 0) {
		err = u.sendPart()
	}
	if err != nil {
		u.Discard()
		return nil, err
	}
	return u, nil
}

// CheckWritable begins an upload and gives it up, which changes nothing.
func (s *Store) CheckWritable(ctx context.Context, address string) error {
	u, err := s.begin(ctx, address)
	if err == nil {
		u.Discard()
	}
	return err
}

func (s *Store) begin(ctx context.Context, address string) (*Upload, error) {
	p, err := s.locate(address)
	u := &Upload{place: p, ctx: ctx, name: Public(address)}
	if err == nil && p.isFolder() {
		err = errors.New("it is a bucket or prefix: add the object's name")
	}
	if err != nil {
		return nil, u.failed(err)
	}
	options := minio.PutObjectOptions{ContentType: cmp.Or(mime.TypeByExtension(path.Ext(p.key)), "application/octet-stream")}
	return u, u.failed(u.retry(ctx, func() (err error) {
		u.id, err = u.NewMultipartUpload(ctx, u.bucket, u.key, options)
		return err
	}))
}

func (u *Upload) failed(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", u.name, err)
	}
	return nil
}

// partSize grows, so that the 10,000 parts that S3 allows hold 430 GiB.
func (u *Upload) partSize() int { return 8 << 20 * (1 + len(u.parts)/1000) }

func (u *Upload) Write(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		more := min(len(p)-n, u.partSize()-len(u.buffer))
		u.buffer, n = append(u.buffer, p[n:n+more]...), n+more
		if len(u.buffer) == u.partSize() {
			err = u.sendPart()
		}
	}
	return n, err
}

func (u *Upload) sendPart() error {
	sum := md5.Sum(u.buffer)
	options := minio.PutObjectPartOptions{
		Md5Base64: base64.StdEncoding.EncodeToString(sum[:]), Sha256Hex: fmt.Sprintf("%x", sha256.Sum256(u.buffer)),
		DisableContentSha256: true, // no signature for each chunk, which not every server takes
	}
	return u.failed(u.retry(u.ctx, func() error {
		part, err := u.PutObjectPart(u.ctx, u.bucket, u.key, u.id, len(u.parts)+1, bytes.NewReader(u.buffer), int64(len(u.buffer)), options)
		if err == nil {
			u.parts, u.buffer = append(u.parts, minio.CompletePart{PartNumber: part.PartNumber, ETag: part.ETag}), u.buffer[:0]
		}
		return err
	}))
}

// Commit makes the object appear.
func (u *Upload) Commit() error {
	err := u.retry(u.ctx, func() error {
		_, err := u.CompleteMultipartUpload(u.ctx, u.bucket, u.key, u.id, u.parts, minio.PutObjectOptions{})
		return err
	})
	u.done = err == nil
	return u.failed(err)
}

// Discard frees the parts, unless they have been committed.
func (u *Upload) Discard() {
	if !u.done {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(u.ctx), 5*time.Second)
		defer cancel()
		_ = u.AbortMultipartUpload(ctx, u.bucket, u.key, u.id) // what is left is never seen as an object
	}
}
