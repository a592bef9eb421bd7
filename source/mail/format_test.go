package mail_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wordburst/internal/source/sourcetest"
	"wordburst/source"
	"wordburst/source/mail"
)

const separator = "From ann@example.org Sun Mar  9 10:00:00 1997\n"

// march returns a time on 9 March 1997, in UTC.
func march(hour int) int64 { return time.Date(1997, 3, 9, hour, 0, 0, 0, time.UTC).UnixMilli() }

const question = `From: Ann <Ann@Example.org>
Date: Sun, 9 Mar 1997 09:00:00 +0100
Newsgroups: rec.gardens, rec.food
Subject: Quinces
	and medlars
Message-ID: <1@example.org>

When are they ripe?
`

const answer = `From: bo at example.net (Bo)
Date: 9 Mar 97 07:00 EST
List-Id: Orchards <orchard.example.net>
Subject: Re: Quinces
References: <1@example.org>
Message-ID: <2@example.net>

> When are they ripe?
After the first frost.
`

var conversation = []sourcetest.Post{{
	ID: "1@example.org", Time: march(8), Author: "ann@example.org", Subject: "Quinces and medlars",
	Groups: []string{"rec.gardens", "rec.food"}, Text: "When are they ripe?",
}, {
	ID: "2@example.net", Parents: []string{"1@example.org"}, Time: march(12), Author: "bo@example.net",
	Subject: "Re: Quinces", Groups: []string{"orchard.example.net"}, Text: "After the first frost.",
}}

func TestMboxKinds(t *testing.T) {
	for kind, line := range map[string]string{
		"classic":          separator,
		"pipermail":        "From ann at example.org  Sun Mar  9 10:00:00 1997\n",
		"Thunderbird":      "From - Sun Mar 09 10:00:00 1997\n",
		"bare Thunderbird": "From - \n",
		"Takeout":          "From 1234567890@xxx Sun Mar 09 10:00:00 +0000 1997\n",
		"UUCP":             "From ann Sun Mar  9 10:00 EST 1997 remote from orchard\n",
		"Internet Archive": "From -123456789012345\n",
		"leading blanks":   "\n\n" + separator,
	} {
		t.Run(kind, func(t *testing.T) {
			sourcetest.Run(t, mail.Mbox, []byte(line+question+"\n"+line+answer), conversation)
		})
	}
}

func TestMboxWithoutBlankLines(t *testing.T) {
	sourcetest.Run(t, mail.Mbox, []byte(separator+question+separator+answer), conversation)
}

func rnews(article string) string { return fmt.Sprintf("#! rnews %d\n%s", len(article), article) }

func TestRnews(t *testing.T) {
	sourcetest.Run(t, mail.Rnews, []byte(rnews(question)+rnews(answer)), conversation)
}

func TestMessage(t *testing.T) {
	sourcetest.Run(t, mail.Message, []byte(question), conversation[:1])
	if n := mail.Message.Cut([]byte(question+separator+answer), false); n != 0 {
		t.Errorf("cut at %d before the end of the file", n)
	}
}

func TestEarlyNews(t *testing.T) {
	want := []sourcetest.Post{{
		ID: "orchard.12", Time: time.Date(1982, 5, 5, 9, 0, 0, 0, time.UTC).UnixMilli(), Author: "hub!orchard!ann",
		Subject: "Re: Quinces", Groups: []string{"net.cooks"}, Text: "Note: bake them.",
	}}
	for _, article := range []string{
		"Aorchard.12\nnet.cooks\nhub!orchard!ann\nWed May  5 09:00:00 1982\nRe: Quinces\nNote: bake them.\n",
		"From: hub!orchard!ann\nNewsgroups: net.cooks\nTitle: Re: Quinces\nArticle-I.D.: orchard.12\n" +
			"Posted: Wed May  5 09:00:00 1982\nReceived: Thu May  6 01:00:00 1982\n\nNote: bake them.\n",
	} {
		sourcetest.Run(t, mail.Message, []byte(article), want)
	}
}

func texts(format source.Format, file string) (all []string) {
	for _, post := range sourcetest.Posts(format, []byte(file), source.Options{KeepQuotes: true}) {
		all = append(all, post.Text)
	}
	return all
}

func wantTexts(t *testing.T, format source.Format, file string, want ...string) {
	t.Helper()
	if got := texts(format, file); fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		t.Errorf("got %.200q, want %.200q", got, want)
	}
}

func TestBodiesThatDoNotEndAMessage(t *testing.T) {
	for _, body := range []string{
		"Look.\n\nFrom here on it is easy.\nSubject: none",
		"Look.\n\nFrom 1990\nNote: a good year",
		"From Bo on Sun Mar  9 10:00:00 1997:\nDate: unknown",
		"The log says\n" + separator + "and stops.",
		"a\x00b\n\x00From c",
		"From " + strings.Repeat("long line ", 500_000) + "end",
	} {
		wantTexts(t, mail.Mbox, separator+"To: a\n\n"+body+"\n"+separator+"To: b\n\nnext", body, "next")
	}
}

func TestEscapedFrom(t *testing.T) {
	const body = ">From me\n>>From you\nnot >From here"
	wantTexts(t, mail.Mbox, separator+"To: a\n\n"+body, "From me\n>From you\nnot >From here")
	wantTexts(t, mail.Message, "To: a\n\n"+body, body)
}

func TestDeclaredLengths(t *testing.T) {
	const enclosing = "I got this:\n" + separator + "To: c\n\ninner"
	mbox := func(length int) string {
		return fmt.Sprintf("%sContent-Length: %d\n\n%s\n\n%sTo: b\n\nnext", separator, length, enclosing, separator)
	}
	wantTexts(t, mail.Mbox, mbox(len(enclosing)+1), enclosing, "next")
	for _, wrong := range []int{-1, 3, len(enclosing) - 2, len(enclosing) + 9, 9999, 1 << 30} {
		wantTexts(t, mail.Mbox, mbox(wrong), "I got this:", "inner", "next")
		sourcetest.CutsAlike(t, mail.Mbox, []byte(mbox(wrong)))
	}
	sourcetest.CutsAlike(t, mail.Mbox, []byte(mbox(len(enclosing)+1)))
	inner := rnews("To: c\n\ninner")
	wantTexts(t, mail.Rnews, rnews("To: a\n\n"+inner+"\n")+rnews("To: b\n\nnext"), inner, "next")
}

func TestPreambleIsNoPost(t *testing.T) {
	wantTexts(t, mail.Mbox, "An archive.\n\n"+separator+"To: a\n\nfirst", "first")
}

func TestOtherTextIsNotMail(t *testing.T) {
	for _, text := range []string{
		"", "It was a dark night.\n",
		"From fairest gardens we desire more pears,\nNote: that is a misquotation.\n",
		"From 1990\nto 1995 we grew pears.\n",
		"Title: Pears\nAuthor: Ann Example\nDate: March 9, 1997\nLanguage: English\n\nChapter 1\n",
		"To: All staff\nFrom: The management\nDate: 9 March 1997\nSubject: Pears\n\nEat them.\n",
		"from: ann@example.org\ncc: bo@example.net\nsubject: pears\n",
		"Name: pears\nPath: /srv/pears\nReceived: yes\n",
		"A letter came.\nFrom: ann@example.org\nSubject: Pears\n\nEat them.\n",
		"Apples\nPears\nPlums\n9 March 1997\nShopping\n",
		"#!/bin/sh\necho\n", `{"from": "ann@example.org"}`,
	} {
		for _, format := range mail.Formats {
			if format.Sniff([]byte(text)) {
				t.Errorf("%s claims %q", format.Name(), text)
			}
		}
	}
}
