package date_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"wordburst/internal/source/date"
)

var examples = map[string]string{
	"Sun, 9 Mar 1997 14:05:06 +0100":            "1997-03-09T13:05:06Z",
	"Sun, 09 Mar 1997 14:05:06 -0330 (NST)":     "1997-03-09T17:35:06Z",
	"Sun,\r\n\t9 Mar 1997 14:05 +01":            "1997-03-09T13:05:00Z",
	"9 MAR 97 14:05:06 EST":                     "1997-03-09T19:05:06Z",
	"9 Jul 97 14:05:06 pdt":                     "1997-07-09T21:05:06Z",
	"9 Jul 97 14:05:06 MET DST":                 "1997-07-09T12:05:06Z",
	"9 Jul 97 14:05:06 +0200 (MET DST)":         "1997-07-09T12:05:06Z",
	"9 Jul 97 14:05:06 +0200 MET DST":           "1997-07-09T12:05:06Z",
	"9 Jul 97 14:05:06 (CDT)":                   "1997-07-09T19:05:06Z",
	"9 Jul 97 14:05:06 EDT(-0400)":              "1997-07-09T18:05:06Z",
	"9 Jul 97 14:05:06 GMT+12":                  "1997-07-09T02:05:06Z",
	"9 Jul 97 14:05:06 XYZ":                     "1997-07-09T14:05:06Z",
	"9 Jul 97 14:05:06 +9900":                   "1997-07-09T14:05:06Z",
	"9 Jul 97 14:05:06":                         "1997-07-09T14:05:06Z",
	"9 Jul 03 14:05:06 GMT":                     "2003-07-09T14:05:06Z",
	"9 Jul 100 14:05:06 GMT":                    "2000-07-09T14:05:06Z",
	"9 Jul 19101 14:05:06 GMT":                  "2001-07-09T14:05:06Z",
	"Wednesday, 9-Jul-86 14:05:06 EDT":          "1986-07-09T18:05:06Z",
	"Wed Jul  9 14:05:06 1997":                  "1997-07-09T14:05:06Z",
	"Wed Jul  9 14:05:06 MET DST 1997":          "1997-07-09T12:05:06Z",
	"Wed Jul 09 14:05:06 -0700 2014":            "2014-07-09T21:05:06Z",
	"Wednesday, September 3, 2003 12:05 AM EST": "2003-09-03T05:05:00Z",
	"7/9/97 2:05 PM":                            "1997-07-09T14:05:00Z",
	"23/7/1997":                                 "1997-07-23T00:00:00Z",
	"9.7.1997 14:05":                            "1997-07-09T14:05:00Z",
	"1997/03/09":                                "1997-03-09T00:00:00Z",
	"2014-07-09T14:05:06.250+05:30":             "2014-07-09T08:35:06Z",
	"29 Feb 2000":                               "2000-02-29T00:00:00Z",
}

func TestParse(t *testing.T) {
	host := time.Local
	defer func() { time.Local = host }()
	time.Local = time.FixedZone("EST", 10*3600)
	for text, want := range examples {
		ms, ok := date.Parse([]byte(text))
		if got := time.UnixMilli(ms).UTC().Format(time.RFC3339); !ok || got != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, ok, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, text := range []string{
		"", "yesterday", "14:05:06", "Mar 1997", "29 Feb 1999", "0 Mar 1997", "1997/13/01", "9 Mar 1997 25:00",
		"Thu, 1 Jan 1970 00:00:00 +0000", "31 Dec 69 19:00 EST", "1 Jan 1904", "1 Jan 2098", "1 Jan 99999999999999999999999",
	} {
		if ms, ok := date.Parse([]byte(text)); ok {
			t.Errorf("%q read as %v", text, time.UnixMilli(ms).UTC())
		}
	}
}

func TestReadsWhatTimeWrites(t *testing.T) {
	layouts := []string{time.RFC1123Z, time.RFC822Z, time.RubyDate, time.RFC3339}
	rapid.Check(t, func(t *rapid.T) {
		zone := time.FixedZone("", 900*rapid.IntRange(-48, 56).Draw(t, "quarter hours"))
		want := time.Unix(60*rapid.Int64Range(1e6, 4e7).Draw(t, "minutes"), 0).In(zone)
		text := want.Format(rapid.SampledFrom(layouts).Draw(t, "layout"))
		if got, ok := date.Parse([]byte(text)); !ok || got != want.UnixMilli() {
			t.Fatalf("%q read as %v, %v", text, time.UnixMilli(got).UTC(), ok)
		}
	})
}

func FuzzParse(f *testing.F) {
	for text := range examples {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		ms, ok := date.Parse(text)
		// A zone can carry a date just over either end of the range.
		if year := time.UnixMilli(ms).UTC().Year(); ok && (year < 1970 || year > 2050) {
			t.Errorf("%q read as a date in %d", text, year)
		}
	})
}
