package mail_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"

	"wordburst/source"
	"wordburst/source/mail"
)

func text(message string) string { return parse(message).Text }

func multipart(kind, boundary string, parts ...string) string {
	line := "\n--" + boundary
	return fmt.Sprintf("Content-Type: multipart/%s;\n boundary=%q\n\npreamble%s\n%s%s--\nepilogue",
		kind, boundary, line, strings.Join(parts, line+"\n"), line)
}

const (
	plainPart = "Content-Type: text/plain\n\nplain"
	htmlPart  = "Content-Type: TEXT/HTML\n\n<p>rich</p>"
	imagePart = "Content-Type: image/png\n\npixels"
)

func TestMultipart(t *testing.T) {
	table(t, text, map[string]string{
		multipart("alternative", "b", htmlPart, plainPart):                                                           "plain",
		multipart("alternative", "b", "\n \n", multipart("related", "b2", htmlPart, imagePart)):                      "rich",
		multipart("mixed", "=_b", plainPart, imagePart, "\nmore"):                                                    "plain\n\nmore",
		multipart("mixed", "b", htmlPart, "\na list's footer"):                                                       "rich",
		multipart("mixed", "b", "Content-Disposition: attachment\n\nlog", plainPart):                                 "plain",
		multipart("mixed", "b", plainPart, "Content-Type: text/plain; name=a.diff\n\npatch"):                         "plain",
		multipart("mixed", "b", plainPart, "Content-Type: message/rfc822\n\n"+question):                              "plain",
		multipart("alternative", "b", htmlPart, "Content-Type: text/markdown\n\n*marked*"):                           "rich",
		multipart("mixed", "b", "Content-Type: text/x-own\n\nown", plainPart):                                        "own\n\nplain",
		"Content-Type: text/markdown\n\n*marked*":                                                                    "*marked*",
		"Content-Type: text/calendar\n\nBEGIN:VCALENDAR":                                                             "",
		"Content-Type: text/enriched\n\n<color><param>red</param>a</color> <<b> &amp; 1 < 2<excerpt>c\nd</excerpt>e": "a <b> &amp; 1 < 2\n> c\n> d\ne",
		multipart("digest", "b", "\n"+question):                                                                      "",
		"Content-Type: multipart/mixed; boundary=b\n\n--b \n\nnever closed":                                          "never closed",
		"Content-Type: multipart/mixed; boundary=b\n\nflattened":                                                     "flattened",
		"Content-Type: multipart/mixed; boundary*0=a; boundary*1=b\n\n--ab\n\nsplit\n--ab--":                         "split",
		imagePart: "",
	})
}

func TestDepthLimit(t *testing.T) {
	message := plainPart
	for level := range mail.MaxDepth {
		message = multipart("mixed", fmt.Sprint(level), message)
	}
	if got := text(message); got != "plain" {
		t.Errorf("at the limit: got %q", got)
	}
	if got := parse(multipart("mixed", "top", message)).Dropped; got != source.TooDeep {
		t.Errorf("past the limit: dropped as %q", got)
	}
}

func TestHeaderAndPartLimits(t *testing.T) {
	withHeader := func(size int) string { return "X-Pad: " + strings.Repeat("x", size-len("X-Pad: \n")) + "\n\nplain" }
	withParts := func(n int) string { return multipart("mixed", "b", slices.Repeat([]string{imagePart}, n)...) }
	for name, c := range map[string]struct{ at, past string }{
		"a header":        {withHeader(mail.MaxHeader), withHeader(mail.MaxHeader + 1)},
		"a part's header": {multipart("mixed", "b", withHeader(mail.MaxHeader)), multipart("mixed", "b", withHeader(mail.MaxHeader+1))},
		"parts":           {withParts(source.MaxItems), withParts(source.MaxItems + 1)},
	} {
		if at, past := parse(c.at).Dropped, parse(c.past).Dropped; at != "" || past != source.TooLarge {
			t.Errorf("%s: dropped as %q at the limit, and as %q past it", name, at, past)
		}
	}
}

func TestTransferEncodings(t *testing.T) {
	table(t, func(m string) string { return text("Content-Transfer-Encoding: " + m) }, map[string]string{
		"Quoted-Printable\n\ncaf=C3=a9 café so= \r\nft a=b =4 1=3D1=": "café café soft a=b =4 1=1",
		"base64\n\ncGVhcnMgYW \r\n5kIHBsdW1z\n":                       "pears and plums",
		"base64\n\ncGVhcg==\ncw==\n-- \nThe footer":                   "pears",
		"base64\n\ncGVhcnM":                                   "pears",
		"base64\n\nDecoded long ago.":                         "Decoded long ago.",
		"base64\n\ncGVhcnMg YW5kIHBs\tdW1z\nThe Orchard list": "pears and plums",
		"base64\n\nDecoded long ago":                          "Decoded long ago",
		"base64(as it says)\n\ncGVhcnM=":                      "pears",
		"(really) quoted-printable\n\n=41":                    "A",
		"unheard-of\n\nas it is":                              "as it is",
	})
}

func TestFlowed(t *testing.T) {
	table(t, func(m string) string { return text("Content-Type: text/plain; format=flowed" + m) }, map[string]string{
		"\n\none \r\ntwo\nthree \n\nfour":    "one two\nthree \n\nfour",
		"\n\n> one \n> two \nmine \n-- \nme": "> one two \nmine \n-- \nme",
		"; DelSp=Yes\n\nmed \nlar  \njam":    "medlar jam",
	})
}

func TestHTMLQuotesAreCleaned(t *testing.T) {
	const message = "Content-Type: text/html\n\n<blockquote>Ripe yet?</blockquote><div>Not until the frost.</div>"
	if got := parseWith(source.Options{}, message).Text; got != "Not until the frost." {
		t.Errorf("got %q", got)
	}
}

func TestCharsets(t *testing.T) {
	readAs := func(options source.Options) func(string) string {
		return func(m string) string { return parseWith(options, "Content-Type: text/"+m).Text }
	}
	table(t, readAs(source.Options{}), map[string]string{
		"plain; charset=\"ISO-8859-1\"\n\ncaf\xe9 it\x92s": "café it’s",
		"plain; charset=iso-8859-1\n\ncafé":                "café",
		"plain; charset=iso-2022-jp\n\n\x1b$B$\"\x1b(B":    "あ",
		"plain; charset=utf-16\n\n\xfe\xff\x00h\x00i":      "hi",
		"plain; charset=utf-16\n\n\x00h\x00i":              "hi",
		"plain; charset=utf-16\n\n\xff\xfeh\x00i\x00":      "hi",
		"plain; charset=UTF-7\n\ncaf+AOk-s 1+-1 +2D3eAA.":  "cafés 1+1 😀.",
		"plain; charset=us-ascii\n\ncaf\xe9":               "caf\xe9",
		"plain; charset=x-unknown\n\ncafé":                 "café",
		"html\n\n<meta charset=koi8-r>\xc4\xc1":            "да",
	})
	table(t, readAs(source.Options{Encoding: charmap.KOI8R}), map[string]string{
		"plain\n\n\xc4\xc1\ncafé":              "да\ncafé",
		"plain; charset=us-ascii\n\n\xc4\xc1":  "да",
		"plain; charset=x-unknown\n\n\xc4\xc1": "да",
		"plain; charset=utf-8\n\n\xc4\xc1":     "да",
		"plain; charset=latin1\n\n\xc4\xc1":    "ÄÁ",
	})
	table(t, readAs(source.Options{Encoding: japanese.ShiftJIS}), map[string]string{
		"plain\n\n\x82\xa0":         "あ",
		"plain; charset=utf-8\n\nあ": "あ",
	})
}
