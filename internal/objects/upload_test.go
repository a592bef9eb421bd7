package objects

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"wordburst/internal/objects/objectstest"
)

func writing(data []byte, result error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return errors.Join(err, result)
	}
}

func TestAnObjectAppearsOnCommit(t *testing.T) {
	b := objectstest.Start(t)
	var requests atomic.Int32
	b.Intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if requests.Add(1)%4 != 0 {
			_, _ = io.Copy(io.Discard, r.Body)
			panic(http.ErrAbortHandler)
		}
		server.ServeHTTP(w, r)
	})
	t.Setenv("AWS_REGION", "us-east-1")
	for _, size := range []int{0, 8 << 20, 8<<20 + 1} {
		data := noise(size)
		upload, err := From(t.Context()).Prepare(t.Context(), b.Put("out.tsv", []byte("old")), writing(data, nil))
		if err != nil {
			t.Fatal(err)
		}
		before, _ := b.Get("out.tsv")
		err = upload.Commit()
		upload.Discard()
		if after, _ := b.Get("out.tsv"); err != nil || before != "old" || after != string(data) {
			t.Errorf("%d bytes: %d before the commit, and %d after: %v", size, len(before), len(after), err)
		}
	}
}

func TestAFailedUploadLeavesNothing(t *testing.T) {
	b := objectstest.Start(t)
	address := b.Address("out.tsv")
	ctx, cancel := context.WithCancel(t.Context())
	_, err := From(ctx).Prepare(ctx, address, writing(noise(9<<20), errors.New("broken")))
	expectError(t, err, "broken")

	upload, err := From(ctx).Prepare(ctx, address, writing(noise(10), nil))
	if err = errors.Join(err, From(ctx).CheckWritable(ctx, address)); err != nil || b.Uploads() != 1 {
		t.Fatal(err, b.Uploads())
	}
	cancel()
	expectError(t, upload.Commit(), "canceled")
	upload.Discard()
	if _, found := b.Get("out.tsv"); found || b.Uploads() != 0 {
		t.Errorf("the object is there (%v), or %d uploads are", found, b.Uploads())
	}
}
