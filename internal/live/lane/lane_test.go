package lane

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"wordburst/source"
)

func TestThreading(t *testing.T) {
	other := message{id: "x", text: "other"}
	for name, c := range map[string]struct {
		posts []message
		want  string
	}{
		"reference":       {[]message{{id: "a", text: "a"}, other, {id: "b", parents: "a", text: "b"}}, "other a b"},
		"absent ancestor": {[]message{{id: "a", parents: "z", text: "a"}, other, {id: "b", parents: "z", text: "b"}}, "other a b"},
		"0 for none":      {[]message{{id: "a", parents: "0", text: "a"}, other, {id: "b", parents: "0", text: "b"}}, "a other b"},
		"0 as an id":      {[]message{{id: "0", text: "a"}, other, {id: "b", parents: "0", text: "b"}}, "other a b"},
		"late parent":     {[]message{{id: "b", parents: "a", text: "b"}, other, {id: "a", text: "a"}}, "other b a"},
		"thread id":       {[]message{{id: "a", thread: "t", text: "a"}, other, {id: "b", thread: "t", text: "b"}}, "other a b"},
		"lent id":         {[]message{{id: "a", text: "a"}, other, {id: "b", thread: "a", text: "b"}}, "other a b"},
		"subject":         {[]message{{id: "a", subject: "Hi", text: "a"}, other, {id: "b", subject: "Re: hi", text: "b"}}, "other a b"},
		"subject of a reply elsewhere": {
			[]message{{id: "a", subject: "Hi", text: "a"}, other, {id: "b", parents: "x", subject: "Hi", text: "b"}}, "a other b",
		},
		"bridge": {
			[]message{{id: "a", text: "a"}, {id: "b", text: "b"}, other, {id: "c", parents: "b", text: "c"}, {id: "d", parents: "a c", text: "d"}},
			"other a b c d",
		},
		"repeat":              {[]message{other, other, {id: "x", time: 1, text: "reused"}}, "other reused"},
		"lines are no copies": {[]message{{plain: true, time: source.NoTime, text: "hi"}, {plain: true, time: source.NoTime, text: "hi"}}, "hi hi"},
	} {
		t.Run(name, func(t *testing.T) { expectText(t, feed(New(roomy()), c.posts...), c.want) })
	}
}

func TestShortThreadsAreDropped(t *testing.T) {
	settings := roomy()
	settings.Text.MinPosts = 2
	l := feed(New(settings), message{id: "a", text: "alone"}, message{id: "b", parents: "absent", text: "reply"},
		message{plain: true, text: "chat"}, message{id: "c", thread: "t", text: "one"}, message{id: "d", thread: "t", text: "two"})
	feed(feed(l, silence(20*day)...), message{id: "e", thread: "t", time: 21 * day, text: "revived"})
	expectText(t, l, "reply chat one two revived")
	if _, c := l.Snapshot().Result(0); c.PostsRead != 15 || c.PostsUsed != 5 || c.Dropped[source.ShortThread] != 10 {
		t.Errorf("counts: %+v", c)
	}
}

func TestALateReplyStartsANewPiece(t *testing.T) {
	for at, want := range map[int64]string{13 * day: "other a b", 15 * day: "a other b"} {
		l := feed(New(roomy()), message{id: "a", text: "a"}, message{id: "x", text: "other"})
		feed(feed(l, silence(at)...), message{id: "b", parents: "a", time: at + 100, text: "b"})
		expectText(t, l, want)
	}
}

func TestDatesInTheFuture(t *testing.T) {
	future := time.Date(2099, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli()
	for _, n := range []int{1, clockLag, clockVotes} {
		l := feed(feed(New(roomy()), silence(day)...), silence(future)[:n]...)
		if open := l.Status().OpenThreads; n <= clockLag && open != clockVotes+n {
			t.Errorf("%d posts of 2099 left %d threads open", n, open)
		}
		feed(l, slices.Concat(silence(2*day), silence(30*day))...)
		if open := l.Status().OpenThreads; open != clockVotes {
			t.Errorf("a month after %d posts of 2099, %d threads are open", n, open)
		}
	}
}

func TestWindow(t *testing.T) {
	for _, idle := range []time.Duration{time.Hour, 1000 * time.Hour} { // closed threads, and open ones
		settings := roomy()
		settings.Window, settings.Idle = 12*24*time.Hour, idle
		l := New(settings)
		for d := range int64(30) {
			feed(feed(l, message{id: fmt.Sprint(d), time: d*day + day/2, text: fmt.Sprint("d", d)}), silence(d*day+day/2)...)
		}
		expectText(t, l, "d17 d18 d19 d20 d21 d22 d23 d24 d25 d26 d27 d28 d29")
		expectText(t, feed(feed(l, message{id: "new", time: 100 * day, text: "new"}), silence(100*day)...), "new")
	}
}

func TestLatePostsDoNotEmptyTheWindow(t *testing.T) {
	settings := roomy()
	settings.Window = 360 * 24 * time.Hour
	l := New(settings)
	for _, d := range []int64{100, 200, 300, 150} {
		feed(feed(l, silence(d*day)...), message{id: fmt.Sprint(d), time: d * day, text: fmt.Sprint("d", d)})
	}
	expectText(t, l, "d100 d200 d300 d150")
}

func TestBoundOnOpenThreads(t *testing.T) {
	settings := roomy()
	settings.OpenWords = 2*postWeight + 8
	l := feed(New(settings), message{id: "a", text: "a"}, message{id: "x", text: "x"}, message{id: "y", text: "y"}, message{id: "b", parents: "a", text: "b"})
	expectText(t, l, "a x y b")
	if s := l.Status(); s.ClosedEarly != 2 || s.OpenThreads != 2 {
		t.Errorf("status: %+v", s)
	}
}

func TestBoundOnMemory(t *testing.T) {
	settings := roomy()
	settings.Remember = 10
	l := New(settings)
	for i := range 100 {
		feed(l, message{id: fmt.Sprint(i)}, message{id: fmt.Sprint(max(0, i-9))})
	}
	if s := l.Status(); s.Accepted != 100 || s.Remembered >= 20 {
		t.Errorf("status: %+v", s)
	}
}

func TestBoundOnReasons(t *testing.T) {
	l := New(roomy())
	for i := range 100 {
		l.Drop(source.Reason(fmt.Sprint(i)))
	}
	if dropped := l.Status().Dropped; len(dropped) != 65 || dropped[source.Malformed] != 36 {
		t.Errorf("dropped: %v", dropped)
	}
}

func TestBoundOnVocabulary(t *testing.T) {
	settings := roomy()
	settings.Vocabulary, settings.OpenWords = 4, 1
	l := feed(New(settings), message{text: "a b a c d e"})
	expectText(t, l, "a - a - d e")
	if s := l.Status(); s.ForgottenWords != 2 || s.ForgottenUses != 2 {
		t.Errorf("status: %+v", s)
	}
	for i := range 100 {
		feed(l, message{text: fmt.Sprint("junk", i)}).BoundDictionary()
	}
	if size := l.Dictionary().Words().Len(); size > 8 {
		t.Errorf("the dictionary has %d words", size)
	}
}

func TestThreadsDoNotShortenTheMemoryOfPosts(t *testing.T) {
	settings := roomy()
	settings.Remember = 100
	l := New(settings)
	for i := range 500 {
		post := func(i int) message { return message{id: fmt.Sprint(i), thread: fmt.Sprint("t", i)} }
		feed(l, post(i), post(max(0, i-99)))
	}
	if s := l.Status(); s.Accepted != 500 {
		t.Errorf("%d posts counted, want 500", s.Accepted)
	}
}

func TestARepeatGoesAlsoAfterARestart(t *testing.T) {
	const motto = "a b c d e f g h i j k l"
	l := feed(New(roomy()), message{id: "1", text: "one " + motto})
	l = feed(restarted(t, l), message{id: "2", text: motto + " two"})
	expectText(t, l, "one "+motto+" two")
	if _, c := l.Snapshot().Result(0); c.RepeatedWords != 12 {
		t.Errorf("counts: %+v", c)
	}
}
