package burst_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"wordburst/internal/pipeline/burst"
	"wordburst/internal/sealed"
	"wordburst/pipeline/token"
)

// warmed is a forum just past the warm-up.
func warmed() *chatter {
	c := newChatter(2, 20_000)
	c.chat(2500)
	return c
}

func about(word string, alerts []burst.Alert) []burst.Alert {
	return slices.DeleteFunc(alerts, func(a burst.Alert) bool { return a.Word != word })
}

// discuss has ten authors take turns.
func (c *chatter) discuss(word string, posts int) {
	for i := range posts {
		c.say(fmt.Sprint("witness", i%10), word)
	}
}

func TestAnEpisodeIsOneAlertThatOpensGrowsAndCloses(t *testing.T) {
	c := warmed()
	c.discuss("quake", 20)
	opened := about("quake", c.alerts(defaults))
	c.discuss("quake", 20)
	grown := about("quake", c.alerts(defaults))
	c.chat(1000)
	closed := about("quake", c.alerts(defaults))
	if len(opened) != 1 || len(grown) != 1 || len(closed) != 1 {
		t.Fatalf("opened %+v, grown %+v, closed %+v", opened, grown, closed)
	}
	first, last := opened[0], closed[0]
	if first.State != burst.Open || last.State != burst.Closed || first.Key != last.Key || grown[0].Posts != first.Posts+20 || last.Probability >= first.Probability {
		t.Errorf("opened %+v, grown %+v, closed %+v", first, grown[0], last)
	}
	// The word is in every other post from the 2,500th to the 2,578th, with 110 words between one's end and the next use.
	start := 2580 - 2*last.Posts
	if last.Posts < 36 || last.Authors != 10 || last.Threads != 8 || last.Examples[0] != fmt.Sprint("p", start) || int(last.Rate) != 1_000_000/111 ||
		last.Start.Unix() != start*60 || last.End.Sub(time.Unix(0, 0)) != 2578*time.Minute || last.Probability > 1e-6 {
		t.Errorf("closed %+v", last)
	}
}

func TestAnAlertThatOnlySimmersCloses(t *testing.T) {
	c := warmed()
	c.discuss("quake", 30)
	for i := range 8 { // each too soon for silence to close it, and too late to be news
		c.chat(30)
		c.say(fmt.Sprint("straggler", i), "quake")
	}
	if alerts := about("quake", c.alerts(defaults)); len(alerts) != 1 || alerts[0].State != burst.Closed || alerts[0].Posts > 30 {
		t.Errorf("raised %+v", alerts)
	}
}

func TestWhatCannotRaiseAnAlert(t *testing.T) {
	const notice = "all hands report to deck nine for the quake drill at once and bring your own helmets"
	for name, flood := range map[string]func(c *chatter, i int){
		"one author":                  func(c *chatter, _ int) { c.say("flooder", "quake") },
		"one author of a common word": func(c *chatter, _ int) { c.say("flooder", "filler200 filler2000") },
		"a dialogue":                  func(c *chatter, i int) { c.say(fmt.Sprint("debater", i%2), "quake") },
		"one text":                    func(c *chatter, _ int) { c.add(c.anyone(), c.ids(notice)) },
		"one paragraph in many texts": func(c *chatter, _ int) { c.say(c.anyone(), notice) },
		"three texts by turns":        func(c *chatter, i int) { c.add(c.anyone(), c.ids(fmt.Sprint("buy quake brand", i%3))) },
		"one pasted log": func(c *chatter, i int) {
			if i == 0 {
				c.say(c.anyone(), strings.Repeat("error in quake ", 5000))
			}
		},
	} {
		c := warmed()
		for i := range 300 {
			flood(c, i)
		}
		for _, word := range []string{"quake", "filler200", "filler2000"} {
			if alerts := about(word, c.alerts(defaults)); len(alerts) > 0 {
				t.Errorf("%s raised %+v", name, alerts)
			}
		}
	}
}

func TestNothingIsRaisedInTheWarmUp(t *testing.T) {
	c := warmed()
	c.discuss("quake", 40)
	c.chat(1000)
	if alerts := c.alerts(burst.Settings{FalseAlerts: 1, WarmUp: 300_000}); len(about("quake", alerts)) > 0 {
		t.Errorf("raised %+v", alerts)
	}
}

func TestPostsWithoutAuthorsRaiseAlerts(t *testing.T) {
	c := warmed()
	for range 40 {
		c.say("", "quake")
	}
	if alerts := about("quake", c.alerts(defaults)); len(alerts) != 1 || alerts[0].Authors != 0 {
		t.Errorf("raised %+v", alerts)
	}
}

func TestARepeatedBurstBecomesAHabit(t *testing.T) {
	c := warmed()
	for range 12 {
		c.discuss("friday", 20)
		c.chat(700)
	}
	if alerts := about("friday", c.alerts(defaults)); len(alerts) < 1 || len(alerts) > 3 {
		t.Errorf("twelve equal bursts raised %d alerts, want the first few only", len(alerts))
	}
}

var testKind = sealed.Kind{Magic: "burst", Version: 2}

func encoded(t *testing.T, s *burst.Snapshot) []byte {
	t.Helper()
	var stored bytes.Buffer
	must(t, testKind.Write(&stored, s.Encode))
	return stored.Bytes()
}

// renumbered returns some of a forum's posts under a dictionary of their own.
func (f *forum) renumbered(posts []post) *forum {
	part, words := &forum{dictionary: token.NewDictionary()}, f.dictionary.Words()
	for _, p := range slices.Backward(posts) {
		ids := make([]uint32, len(p.ids))
		for i, id := range p.ids {
			ids[i] = part.dictionary.ID(words.At(id))
		}
		part.posts = append(part.posts, post{p.Post, ids})
	}
	slices.Reverse(part.posts)
	return part
}

// The forum has 400,000 words that are used once, which is past the bound.
func TestStateIsBoundedAndDependsOnThePostsAlone(t *testing.T) {
	c := warmed()
	for i := range 400 {
		var junk strings.Builder
		for j := range 1000 {
			fmt.Fprint(&junk, " junk", i, "x", j)
		}
		c.add(c.anyone(), c.ids(junk.String()))
		c.say(c.anyone(), fmt.Sprint("topic", i/50))
	}
	calm, disturbed := c.show(burst.New(defaults)), burst.New(defaults)
	for posts := range slices.Chunk(c.posts, 530) {
		snapshot := c.renumbered(posts).show(disturbed).Snapshot()
		c.renumbered(c.posts[len(c.posts)-60:]).show(disturbed) // which must not touch the snapshot
		must(t, testKind.Read(bytes.NewReader(encoded(t, snapshot)), func(r *sealed.Reader) { disturbed = burst.Decode(r, defaults) }))
	}
	if a, b := calm.Report(), disturbed.Report(); !reflect.DeepEqual(a, b) || len(a.Alerts()) < 8 {
		t.Errorf("the reports are\n%+v\n%+v", a, b)
	}
	stored := encoded(t, calm.Snapshot())
	if !bytes.Equal(stored, encoded(t, disturbed.Snapshot())) {
		t.Error("the states differ")
	}
	if known := calm.KnownWords(); known > 270_000 {
		t.Errorf("it knows %d words", known)
	}
}

// Its gaps are all alike, so they change bins together when a post without it raises their mean.
func TestAWordThatOpensEveryPostRaisesNothing(t *testing.T) {
	c := newChatter(2, 600)
	for i := range 2000 {
		c.add(fmt.Sprint("author", i%50), append(c.ids("hello"), c.words(20)...))
		if i%700 == 699 {
			c.chat(1)
		}
	}
	if alerts := about("hello", c.alerts(burst.Settings{FalseAlerts: 1})); len(alerts) > 0 {
		t.Errorf("raised %+v", alerts)
	}
}

func TestEpisodesAreBounded(t *testing.T) {
	c := newChatter(2, 20_000)
	c.chat(40_000)
	var flood []uint32
	for i := range 9000 {
		flood = append(flood, c.ids(fmt.Sprint("new", i))...)
	}
	for range 10 {
		c.random.Shuffle(len(flood), func(i, j int) { flood[i], flood[j] = flood[j], flood[i] })
		c.add(c.anyone(), slices.Clone(flood))
	}
	if running := c.show(burst.New(defaults)).Episodes(); running < 8000 || running > 8192 {
		t.Errorf("9,000 words burst, and %d episodes are under way", running)
	}
}
