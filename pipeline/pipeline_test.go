package pipeline_test

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"go.uber.org/goleak"

	"wordburst/internal/corpustest"
	"wordburst/pipeline"
	"wordburst/pipeline/fit"
	"wordburst/pipeline/token"
	"wordburst/source"
	"wordburst/source/files"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func writeWords(ctx context.Context, text io.Reader, to io.Writer) error {
	set, err := files.Open(ctx, []string{"-"}, files.Options{Stdin: text})
	if err != nil {
		return err
	}
	defer set.Close()
	corpus, err := pipeline.Open(ctx, set.Source(set.Files...), pipeline.Options{Workers: 3})
	if err != nil {
		return err
	}
	defer corpus.Close()
	_, _, err = corpus.WriteWords(ctx, to)
	return err
}

func TestLinesOfAnyLength(t *testing.T) {
	for _, unit := range []string{"some words ", "comma,separated,", "红楼梦", "слово—", "dash--", "x", "'", "\u0301"} {
		text := "first " + strings.Repeat(unit, 1_700_000/len(unit)) + "last word"
		var got strings.Builder
		if err := writeWords(t.Context(), strings.NewReader(text), &got); err != nil {
			t.Fatal(err)
		}
		if want := strings.Join(token.Rules{}.Words([]byte(text)), "\n") + "\n"; got.String() != want {
			t.Errorf("%q repeated: %d bytes of words, want %d", unit, got.Len(), len(want))
		}
	}
}

func TestTheFirstBadByteIsNamed(t *testing.T) {
	for _, unit := range []string{"words \uFFFD\n", "no,space,"} {
		good := "\uFEFF" + strings.Repeat(unit, 200_000)
		err := writeWords(t.Context(), strings.NewReader(good+"\xFF"+good+"\xFF"), io.Discard)
		if bad, ok := errors.AsType[*source.DecodeError](err); !ok || bad.Offset != int64(len(good)) {
			t.Errorf("got %v, want an error at %d", err, len(good))
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, "and so on\n"), nil }

type writerFunc func() error

func (f writerFunc) Write(p []byte) (int, error) { return len(p), f() }

// TestMain checks that none of these leaves a goroutine behind.
func TestStopping(t *testing.T) {
	broken := errors.New("broken")
	if err := writeWords(t.Context(), endless{}, writerFunc(func() error { return broken })); !errors.Is(err, broken) {
		t.Errorf("a failing sink: %v", err)
	}
	if err := writeWords(t.Context(), io.MultiReader(io.LimitReader(endless{}, 3<<20), iotest.ErrReader(broken)), io.Discard); !errors.Is(err, broken) {
		t.Errorf("a failing source: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := writeWords(ctx, endless{}, writerFunc(func() error { cancel(); return nil })); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestCancellingWakesABlockedRead(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.CopyN(w, endless{}, 2<<20)
		cancel()
	}()
	if err := writeWords(ctx, r, io.Discard); err == nil {
		t.Error("a cancelled run succeeded")
	}
}

// BenchmarkLibrary times the whole analysis of $WORDBURST_BENCH_TEXT, or of Opticks, through the packages.
func BenchmarkLibrary(b *testing.B) {
	ctx, path := b.Context(), cmp.Or(os.Getenv("WORDBURST_BENCH_TEXT"), corpustest.Opticks(b))
	for b.Loop() {
		set, err := files.Open(ctx, []string{path}, files.Options{})
		check(err)
		corpus, err := pipeline.Open(ctx, set.Source(set.Files...), pipeline.Options{})
		check(err)
		summary, err := corpus.Summarise(ctx, 100)
		check(err)
		fit.Rows(summary, fit.Selection{}, fit.Default)
	}
}
