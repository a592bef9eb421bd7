package mail_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"wordburst/internal/source/sourcetest"
	"wordburst/source"
	"wordburst/source/mail"
)

func FuzzCut(f *testing.F) {
	f.Add([]byte(separator + "Content-Length: 17\n\nFrom -\nTo: a\n\nb\n\n\nFrom -1\nTo: b\n\n>From c"))
	f.Add([]byte(rnews("To: a\n\n"+rnews("To: b\n")) + rnews("To: c\n")))
	f.Add([]byte(logged(question) + logged(answer)))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range mail.Formats {
			format.Sniff(data)
			sourcetest.CutsAlike(t, format, data[:min(len(data), 512)])
			sourcetest.Posts(format, data, source.Options{})
		}
	})
}

func FuzzMessage(f *testing.F) {
	for _, seed := range []string{
		question, answer, multipart("alternative", "b", htmlPart, multipart("mixed", "c", plainPart, imagePart)),
		"Subject: =?koi8-r?q?=C4?=\nIn-Reply-To: Message from <a@b> of <c@d>\nReceived: by a; 9 Mar 97\n",
		"Content-Type: text/plain; charset=utf-16; format=flowed; delsp=yes\nContent-Transfer-Encoding: base64\n\nYQAgAA==",
		"Content-Transfer-Encoding: quoted-printable\n\na=\n=41",
		digestHeader + plainDigest, digestHeader + mimeDigest, emlx(question),
		"From: A via B <c@d>\nCc: A <e@f>\nContent-Type: text/enriched\n\n<excerpt><<a\n<param>b</param>",
		"Aa.1\nnet.a\na!b\nWed May  5 09:00:00 1982\nc\nd",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		original := bytes.Clone(data)
		mail.Message.Sniff(data)
		for _, p := range sourcetest.Posts(mail.Message, data, source.Options{}) {
			fields := slices.Concat([]string{p.ID, p.Author, p.Subject}, p.Parents, p.Groups)
			if !utf8.ValidString(strings.Join(fields, " ")) {
				t.Errorf("not UTF-8: %q", fields)
			}
		}
		if !bytes.Equal(data, original) {
			t.Errorf("parsing changed %q", original)
		}
	})
}
