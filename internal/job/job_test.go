package job

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wordburst/pipeline"
	"wordburst/source"
	"wordburst/source/files"
)

const batch = 512 << 10 // the most that resuming reads again

func TestGrowthIsParsedFromWhereItLeftOff(t *testing.T) {
	w := newWriter(2)
	for name, content := range map[string][]byte{"a.mbox": w.mbox(5 * batch), "a.gz": w.mbox(5 * batch), "a.txt": w.text(5 * batch)} {
		t.Run(name, func(t *testing.T) {
			s, old := newSite(t), len(content)-50_001
			s.append(name, s.pack(name, content[:old]))
			s.check()
			s.append(name, s.pack(name, content[old:]))
			record := s.check()
			if in := record.Inputs[0]; in.Change != source.Extended || in.ParsedBytes > batch+60_000 {
				t.Errorf("%+v", in)
			}
		})
	}
}

// The post's inner separator ends it only for as long as its stated length lies
// past the end of the file. Batches of text follow that separator.
func TestGrowthCanMoveEarlierBoundaries(t *testing.T) {
	s, w := newSite(t), newWriter(3)
	body := slices.Concat([]byte("outer\n\n"), w.mbox(3*batch))
	post := fmt.Appendf(nil, "From a@b Mon Jan  5 10:00:00 2009\nSubject: digest\nContent-Length: %d\n\n%s\n", len(body), body)
	s.append("a", slices.Concat(w.mbox(2*batch), post[:len(post)-100]))
	s.check()
	s.append("a", post[len(post)-100:])
	s.check()
}

func TestOnlyAContainersChangedMembersAreParsed(t *testing.T) {
	s, w := newSite(t), newWriter(4)
	content := w.mbox(20_000)
	s.write("a.tar.gz", s.pack("a.tar.gz", content))
	s.check()
	s.write("a.tar.gz", s.pack("a.tar.gz", append(content, w.mbox(100)...)))
	if inputs := s.check().Inputs; inputs[0].Change != source.Extended || inputs[1].ParsedFrom != nil {
		t.Errorf("%+v, %+v", inputs[0], inputs[1])
	}
	s.must(os.Remove(s.packs()[0])) // so the remembered members must be found again
	s.Settings = "other"
	s.check()
}

func TestMoreWordsInAPackThanTwoBytesNumber(t *testing.T) {
	s, n := newSite(t), 0
	s.Options.Rules.Numbers = true
	s.write("a", fill(batch-20_000, func() string { n++; return fmt.Sprintf("w%x ", n) }))
	s.check()
	if n <= wide {
		t.Errorf("only %d words", n)
	}
}

func TestAnalysisIsSkippedOnlyIfNothingChanged(t *testing.T) {
	s := newSite(t)
	content := newWriter(5).mbox(9000)
	s.write("a", content)
	s.check()
	for _, step := range []struct {
		name   string
		do     func()
		want   Status
		parses bool
	}{
		{"nothing", func() {}, UpToDate, false},
		{"the same content again", func() { s.write("a", content) }, UpToDate, false},
		{"a removed output", func() { s.must(os.Remove(s.Outputs[0])) }, Analysed, false},
		{"an edited output", func() { s.must(os.WriteFile(s.Outputs[0], nil, 0o600)) }, Analysed, false},
		{"another collation", func() { s.Options.Collation, s.Settings = "arrival", "arrival" }, Analysed, false},
		{"other word rules", func() { s.Options.Rules.KeepCase, s.ParseSettings = true, "case" }, Analysed, true},
	} {
		step.do()
		if record := s.check(); record.Status != step.want || parsedBytes(record) > 0 != step.parses {
			t.Errorf("after %s: %s, with %d bytes parsed", step.name, record.Status, parsedBytes(record))
		}
	}
}

func TestARemovedInputLeavesNoTrace(t *testing.T) {
	s, w := newSite(t), newWriter(6)
	s.write("a", w.text(2000))
	s.write("b", []byte("confidential"))
	s.write("c", w.text(2000))
	holdsIt := func() bool {
		return slices.ContainsFunc(s.packs(), func(path string) bool {
			content, err := os.ReadFile(path)
			s.must(err)
			return bytes.Contains(content, []byte("confidential"))
		})
	}
	s.check()
	before, foreign := holdsIt(), filepath.Join(s.State, "cache", "notes.pack")
	s.must(os.WriteFile(foreign, nil, 0o600))
	s.must(os.Remove(s.path("b")))
	record := s.check()
	if !before || holdsIt() || parsedBytes(record) > 0 || !slices.Equal(record.Gone, []string{s.path("b")}) {
		t.Errorf("held before: %v, after: %v; %+v", before, holdsIt(), record)
	}
	if !slices.Contains(s.packs(), foreign) {
		t.Error("a file that is not ours was removed")
	}
}

func TestSmallPacksAreMerged(t *testing.T) {
	s, w := newSite(t), newWriter(7)
	for night := range maxSmallPacks + 1 {
		s.write(fmt.Sprint(night), w.mbox(100))
		s.check()
	}
	if packs := s.packs(); len(packs) != 1 {
		t.Errorf("%d packs", len(packs))
	}
}

// A watched input calls a function before each batch.
type watched struct {
	Input
	before func() error
}

type watchedReader struct {
	Reader
	before func() error
}

func (w watched) Open(start int64) Reader { return watchedReader{w.Input.Open(start), w.before} }

func (r watchedReader) Next(ctx context.Context, batch *source.Batch) error {
	if err := r.before(); err != nil {
		return err
	}
	return r.Reader.Next(ctx, batch)
}

// atBatch calls do once, before the nth batch is read.
func (s *site) atBatch(n int, do func() error) {
	s.wrap = func(in Input) Input {
		return watched{in, func() error {
			n--
			if n == 0 {
				return do()
			}
			return nil
		}}
	}
}

func TestResumesInsideAFile(t *testing.T) {
	w := newWriter(8)
	for name, content := range map[string][]byte{"mbox": w.mbox(6 * batch), "text": w.text(6 * batch)} {
		t.Run(name, func(t *testing.T) {
			s, failure := newSite(t), errors.New("the disk is gone")
			s.write("a", content)
			s.atBatch(6, func() error { return failure })
			if record, err := Run(t.Context(), s.Job); !errors.Is(err, failure) || record.Status != Failed {
				t.Fatal(record.Status, err)
			}
			if from := *s.check().Inputs[0].ParsedFrom; from < 3*batch {
				t.Errorf("after five batches it went back to byte %d", from)
			}
		})
	}
}

func TestAnInputThatNeverRestsFailsTheThirdAttempt(t *testing.T) {
	s, w, attempts := newSite(t), newWriter(10), 0
	s.write("a", w.mbox(5000))
	s.wrap = func(in Input) Input {
		attempts++
		return watched{in, func() error { return os.WriteFile(s.path("a"), w.mbox(5000), 0o600) }}
	}
	if _, err := Run(t.Context(), s.Job); attempts != 3 || err == nil || !strings.Contains(err.Error(), "at rest") {
		t.Errorf("after %d attempts: %v", attempts, err)
	}
}

func TestAnInputThatChangesWhileItIsRead(t *testing.T) {
	w := newWriter(9)
	first, second := w.mbox(3*batch), w.mbox(4*batch)
	for name, change := range map[string]func(*site) error{
		"rewritten": func(s *site) error { return os.WriteFile(s.path("a"), second, 0o600) },
		"truncated": func(s *site) error { return os.Truncate(s.path("a"), batch) },
		"removed":   func(s *site) error { return os.Remove(s.path("b")) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.write("a", first)
			s.write("b", second[:5000])
			s.atBatch(2, func() error { return change(s) })
			if notes := s.check().Notes; len(notes) == 0 || !strings.Contains(notes[0], "changed while") {
				t.Errorf("notes: %q", notes)
			}
		})
	}
}

func TestWhatIsAppendedDuringARunWaitsForTheNext(t *testing.T) {
	s, w := newSite(t), newWriter(10)
	content := w.mbox(2 * batch)
	s.write("a", content)
	s.atBatch(2, func() error { s.append("a", w.mbox(999)); return nil })
	record, err := Run(t.Context(), s.Job)
	if err != nil || len(record.Notes) > 0 || parsedBytes(record) != int64(len(content)) {
		t.Fatalf("%+v, %v", record, err)
	}
	s.check()
}

func TestASecondRunFindsTheLock(t *testing.T) {
	s := newSite(t)
	s.write("a", []byte("some words"))
	analyse := s.Analyse
	var second error
	s.Analyse = func(ctx context.Context, corpus *pipeline.Corpus) (*pipeline.Account, error) {
		_, second = Run(ctx, s.Job)
		return analyse(ctx, corpus)
	}
	s.check()
	if !errors.Is(second, ErrLocked) {
		t.Errorf("the second run gave %v", second)
	}
}

type countedSniffs struct {
	source.Format
	count *int
}

func (c countedSniffs) Sniff(head []byte) bool {
	*c.count++
	return c.Format.Sniff(head)
}

func TestAnUnchangedFileIsNotOpened(t *testing.T) {
	s, sniffs := newSite(t), 0
	s.write("a", newWriter(11).mbox(999))
	options := files.Options{Formats: []source.Format{countedSniffs{formats[0], &sniffs}}, Memo: files.Memo{}}
	for range 2 {
		set, err := files.Open(t.Context(), []string{s.folder}, options)
		s.must(err)
		options.Memo = set.Memo
		if set.Memo[s.path("a")].Stamp == "" {
			t.Skip("this file system gives no stamp to trust")
		} else if sniffs != 1 || set.Kind() != files.Posts {
			t.Errorf("%d sniffs, and the kind is %s", sniffs, set.Kind())
		}
	}
}
