package mail_test

import (
	"slices"
	"strings"
	"testing"

	"wordburst/internal/source/sourcetest"
	"wordburst/source"
	"wordburst/source/mail"
)

func parseWith(options source.Options, message string) sourcetest.Post {
	return sourcetest.Posts(mail.Message, []byte(message), options)[0]
}

func parse(message string) sourcetest.Post {
	return parseWith(source.Options{KeepQuotes: true}, message)
}

// table checks what read makes of each key.
func table[T comparable](t *testing.T, read func(string) T, cases map[string]T) {
	t.Helper()
	for input, want := range cases {
		if got := read(input); got != want {
			t.Errorf("%q:\n got %#v\nwant %#v", input, got, want)
		}
	}
}

func TestBrokenHeaders(t *testing.T) {
	table(t, func(m string) string { p := parse(m); return p.Subject + "|" + p.Text }, map[string]string{
		"To: a\nno colon here\nSubject: s\n\nbody":      "s|body",
		"Subject: s\nno colon here\n\nbody":             "s|body",
		"Subject: s\nno blank line\nbefore this\n\nend": "s|no blank line\nbefore this\n\nend",
		"Subject: s\njust this\n":                       "s|just this",
		"SUBJECT:s\n \nTo: a\n\nbody":                   "s|body",
		"Subject: s":                                    "s|",
	})
}

func TestID(t *testing.T) {
	table(t, func(v string) string { return parse("Message-Id: " + v).ID }, map[string]string{
		"<>": "", "": "", "< >": "",
		"<a@b>#1/1": "a@b", "<a@b#1/1>": "a@b", "a@b#1/1": "a@b", "<a#1/x@b>": "a#1/x@b",
		"\n <A@b> (added by c)": "A@b", "<a at b>": "a@b", "<a@\n b>": "a@b",
	})
}

func TestParents(t *testing.T) {
	table(t, func(h string) string { return strings.Join(parse(h).Parents, " ") }, map[string]string{
		"References: <a@x>,<b@x#1/1>\n\t<c@x>#1/1 <>":                         "a@x b@x c@x",
		"References: <a@x> <cut <b@x> <short":                                 "a@x b@x",
		"References: <a@x>\n<b@x>\nTo: c":                                     "a@x b@x",
		"References: a@x":                                                     "a@x",
		"References: <a@x> <b@x>\nIn-Reply-To: <a@x>":                         "b@x a@x",
		"References: <a@x> <me@x>\nMessage-ID: <me@x>":                        "a@x",
		"In-Reply-To: <a@x> (message from Bo <bo@x> on Sunday)":               "a@x",
		"In-Reply-To: <a@x>; from bo@x on Sun, Mar 09, 1997":                  "a@x",
		"In-Reply-To: Message from Bo <bo@x>\n of \"Sun, 9 Mar 1997.\" <a@x>": "a@x",
		"In-Reply-To: Your message of Sunday <a@x> (thanks)":                  "a@x",
		"In-Reply-To: your note <19970309.AA1@x>":                             "19970309.AA1@x",
		"In-Reply-To: =?utf-8?q?=3Ca=40x=3E?=":                                "a@x",
		"In-Reply-To: Message from Bo <71234.567@x> of Sunday":                "",
		"In-Reply-To: <bo@x>'s message of Sunday":                             "",
		"In-Reply-To: bo@x's message of Sunday":                               "",
		"In-Reply-To: Bo Example <bo@x>":                                      "",
	})
}

func TestAuthor(t *testing.T) {
	for _, from := range []string{
		"Ann@X.org", "Ann <ann@x.org>", `"Ann (at home)" <ann@x.org>`, "ann at x.org (Ann)", "Ann <ann at x.org>",
		"ann@x.org (Ann <other@x.org>)", "=?utf-8?q?=C3=84nn?=\n <ann@x.org> (Ann)", `"Ann :-(" <ann@x.org>`,
	} {
		if got := parse("From: " + from).Author; got != "ann@x.org" {
			t.Errorf("%q: got %q", from, got)
		}
	}
}

func TestSubject(t *testing.T) {
	table(t, func(v string) string { return parse("Subject: " + v).Subject }, map[string]string{
		"=?ISO-8859-1?Q?caf=E9_au?=\n =?utf-8?B?IGxhaXQ=?=": "café au lait",
		"=?koi8-r?q?=C4=C1?= and =?x-odd?q?plain?=":         "да and plain",
		"=?broken": "=?broken",
		"caf\xe9":  "caf\ufffd",
		"caf\xe9\nContent-Type: text/plain; charset=latin1": "café",
	})
}

func TestTime(t *testing.T) {
	const received = "Received: from a\n by b (8.8.5); Sun, 9 Mar 1997 11:00:00 GMT\n"
	table(t, func(m string) int64 { return parse(m).Time }, map[string]int64{
		separator + received + "Date: 1997/03/09":                march(0),
		separator + received + "Date: 1 Jan 1970 00:00 GMT":      march(10),
		separator + "To: a":                                      march(10),
		received + "Date: soon":                                  march(11),
		received + "Date: 1 Jan 1980 00:00 GMT":                  march(11),
		received + "Date: 9 Mar 2036 00:00 GMT":                  march(11),
		received + "Date: 9 Mar 1995 00:00 GMT":                  march(11),
		received + "Date: 1 Jan 1984 00:10 GMT":                  march(11),
		"Received: by b; 7 Feb 2036 06:28 GMT\nDate: 9 Mar 1997": march(0),
		"Received: by b; 4 Jan 1980 06:28 GMT\nDate: 9 Mar 1997": march(0),
		"NNTP-Posting-Date: 9 Mar 1997 04:00 PST":                march(12),
		"From - Mon Jan  6 10:00:00 2020\nDate: 9 March 1997":    march(0),
		"From - Thu Jan  1 00:00:00 1970\nTo: a":                 source.NoTime,
	})
}

func TestAuthorsBehindAList(t *testing.T) {
	const from = "From: \"'Ann Vole' via Orchard\" <orchard@example.net>\n"
	table(t, func(m string) string { return parse(m).Author }, map[string]string{
		from + "X-Original-From: Ann <ann@example.org>":                                                       "ann@example.org",
		from + "Reply-To: \"Ann Vole\" <ann@example.org>":                                                     "ann@example.org",
		from + "Reply-To: Orchard <orchard@example.net>\nCc: Bo <bo@example.net>, Ann Vole <ann@example.org>": "ann@example.org",
		from + "Reply-To: orchard@example.net":                                                                "ann vole",
		"From: orchard at example.net (=?utf-8?q?Ann_via_Orchard?=)":                                          "ann",
		"From: Sylvia Vole <sylvia@example.org>":                                                              "sylvia@example.org",
	})
}

func TestWhere(t *testing.T) {
	table(t, func(conditions string) bool {
		where := map[string][]string{}
		for pair := range slices.Chunk(strings.Split(conditions, "="), 2) {
			where[pair[0]] = append(where[pair[0]], pair[1])
		}
		return parseWith(source.Options{Where: where}, question).Dropped != source.NotSelected
	}, map[string]bool{
		"group=REC.food": true, "group=rec": false, "group=rec=group=rec.food": true,
		"Newsgroups=rec.food": true, "from=ann@example.org": true, "List-Id=rec.food": false,
		"subject=quinces and medlars": true, "group=rec.food=from=bo@example.net": false,
	})
}

func TestDropped(t *testing.T) {
	table(t, func(m string) source.Reason { return parse(m).Dropped }, map[string]source.Reason{
		"no header at all":             source.Malformed,
		"X-Mozilla-Status: 0009\n\nhi": source.Deleted,
		"X-Mozilla-Status: 0001\n\nhi": "",
	})
	if got := parse("To: a\n\n" + strings.Repeat("a", source.MaxPost)).Dropped; got != source.TooLarge {
		t.Errorf("an oversize post is dropped as %q", got)
	}
}
