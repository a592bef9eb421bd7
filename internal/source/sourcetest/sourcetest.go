// Package sourcetest holds the tests that every [source.Format] must pass.
package sourcetest

import (
	"bytes"
	"reflect"
	"testing"

	"wordburst/source"
)

// Run checks that format reads sample as want and keeps the promises of
// [source.Format]. The sample has LF line ends and is at most a few kilobytes:
// every prefix of it is tried.
func Run(t *testing.T, format source.Format, sample []byte, want []Post) {
	t.Helper()
	s := suite{format, sample, want}
	t.Run("reads the sample", s.reads)
	t.Run("reads CRLF alike", suite{format, bytes.ReplaceAll(sample, []byte("\n"), []byte("\r\n")), want}.reads)
	t.Run("cuts alike however much follows", s.cutsAlike)
	t.Run("resumes at any record", s.resumes)
	t.Run("leaves records unchanged", s.leavesRecords)
	t.Run("survives truncation", s.survivesTruncation)
}

// Equal reports each difference between two lists of posts.
func Equal(t testing.TB, got, want []Post) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d posts, want %d: %+v", len(got), len(want), got)
	}
	for i := range got {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Errorf("post %d:\n got %#v\nwant %#v", i, got[i], want[i])
		}
	}
}

// CutsAlike checks that no prefix of data is cut differently from the whole.
func CutsAlike(t testing.TB, format source.Format, data []byte) {
	t.Helper()
	want := format.Cut(data, true)
	for n := range len(data) + 1 {
		if got := format.Cut(data[:n:n], false); got != 0 && got != want {
			t.Fatalf("Cut gives %d for the first %d bytes, but %d for all of %q", got, n, want, data)
		}
	}
}

type suite struct {
	format source.Format
	sample []byte
	want   []Post
}

func (s suite) posts(data []byte) []Post {
	return Posts(s.format, data, source.Options{})
}

func (s suite) reads(t *testing.T) {
	if !s.format.Sniff(s.sample[:min(len(s.sample), source.HeadSize)]) {
		t.Error("Sniff does not recognise the sample")
	}
	Equal(t, s.posts(s.sample), s.want)
}

func (s suite) cutsAlike(t *testing.T) {
	rest := s.sample
	for _, record := range Records(s.format, s.sample) {
		CutsAlike(t, s.format, rest)
		rest = rest[len(record):]
	}
}

func (s suite) resumes(t *testing.T) {
	var got []Post
	for _, record := range Records(s.format, s.sample) {
		got = append(got, s.posts(record)...)
	}
	Equal(t, got, s.want)
}

func (s suite) leavesRecords(t *testing.T) {
	data := bytes.Clone(s.sample)
	s.posts(data)
	if !bytes.Equal(data, s.sample) {
		t.Errorf("parsing changed the input to %q", data)
	}
}

func (s suite) survivesTruncation(t *testing.T) {
	for n := range len(s.sample) {
		for _, piece := range [][]byte{s.sample[:n:n], s.sample[n:]} {
			s.format.Sniff(piece)
			s.posts(piece)
		}
	}
	if posts := s.posts([]byte("\n\n")); len(posts) > 0 {
		t.Errorf("blank lines gave %+v", posts)
	}
}
