package mail_test

import (
	"fmt"
	"strings"
	"testing"

	"wordburst/internal/source/sourcetest"
	"wordburst/source"
	"wordburst/source/mail"
)

const digestHeader = "From: orchard-request@example.net\nSubject: Orchard Digest, Vol 1, Issue 2\n"

var (
	rule        = strings.Repeat("-", 30) + "\n\n"
	plainDigest = "\nToday's Topics:\n\n  1. Quinces (Ann)\n\n" + strings.Repeat("-", 70) + "\n\nMessage: 1\n" + question + "\n" + rule +
		"Message: 2\n" + answer + "\n" + rule + "Subject: Digest Footer\n\nWrite to us.\n\n" + rule + "End of Orchard Digest\n"
	mimeDigest = multipart("digest", "d", "\n"+question, "Content-Type: message/rfc822\n\n"+answer)
	digested   = append([]sourcetest.Post{{Dropped: source.Digest}}, conversation...)
)

func TestDigests(t *testing.T) {
	for name, digest := range map[string]string{
		"plain":     digestHeader + plainDigest,
		"MIME":      "From: orchard@example.net\nSubject: This week\n" + mimeDigest,
		"Mailman's": digestHeader + multipart("mixed", "m", "\nToday's Topics", mimeDigest, "\nWrite to us."),
	} {
		t.Run(name, func(t *testing.T) {
			sourcetest.Run(t, mail.Message, []byte(digest), digested)
			sourcetest.Run(t, mail.Mbox, []byte(separator+digest+"\n"+separator+answer), append(digested[:3:3], conversation[1]))
		})
	}
}

func TestADigestLendsItsPostsWhatTheyLack(t *testing.T) {
	const header = "Message-ID: <d@example.net>\nDate: 9 Mar 97\nList-Id: <orchard>\n"
	got := sourcetest.Posts(mail.Message, []byte(header+multipart("digest", "d", "\nFrom: a@b\n\none")), source.Options{})
	sourcetest.Equal(t, got[1:], []sourcetest.Post{{ID: "d@example.net#1", Time: march(0), Author: "a@b", Groups: []string{"orchard"}, Text: "one"}})
}

func TestWhatIsNoDigest(t *testing.T) {
	for _, message := range []string{
		"Subject: Re: Orchard Digest\n\nMy own words." + plainDigest,
		"In-Reply-To: <9@example.net>\n" + digestHeader + "\nMy own words." + plainDigest,
		"Subject: Message digests\n\nMy own words.\n" + rule + question,
		"Subject: Two letters\n" + multipart("mixed", "m", "\nMy own words.", mimeDigest),
	} {
		if all := texts(mail.Message, message); len(all) != 1 || !strings.HasPrefix(all[0], "My own words.") {
			t.Errorf("%.50q gives %q", message, all)
		}
	}
}

func TestADigestsPostsAreSelectedOneByOne(t *testing.T) {
	where := map[string][]string{"from": {"bo@example.net"}, "x-list": {"orchard"}}
	got := sourcetest.Posts(mail.Message, []byte("X-List: orchard\n"+digestHeader+plainDigest), source.Options{Where: where})
	sourcetest.Equal(t, got, []sourcetest.Post{{Dropped: source.Digest}, {Dropped: source.NotSelected}, conversation[1]})
}

func emlx(message string) string {
	return fmt.Sprintf("%-10d\n%s<?xml version=\"1.0\"?>\n<plist version=\"1.0\">\n<dict><key>flags</key></dict>\n</plist>\n", len(message), message)
}

func TestEmlx(t *testing.T) {
	sourcetest.Run(t, mail.Message, []byte(emlx(question)), conversation[:1])
}

var equals = strings.Repeat("=", 73) + "\n"

// logged moves a message's Date to the top, as LISTSERV does.
func logged(message string) string {
	before, rest, _ := strings.Cut(message, "Date:")
	date, after, _ := strings.Cut(rest, "\n")
	return equals + "Date:        " + date + "\n" + before + after
}

func TestListserv(t *testing.T) {
	sourcetest.Run(t, mail.Listserv, []byte(logged(question)+logged(answer)), conversation)
	body := "The fair.\n" + equals + "Date: 9 March\nPlace: the barn"
	wantTexts(t, mail.Listserv, logged("Date: 9 Mar 97\n\n"+body), body)
}
