package burst_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"wordburst/internal/pipeline/burst"
)

func wordsOf(events []burst.Event) (all []string) {
	for _, e := range events {
		all = append(all, strings.Join(slices.Sorted(slices.Values(e.Words())), " "))
	}
	slices.Sort(all)
	return all
}

func TestWordsThatBurstInTheSamePostsAreOneEvent(t *testing.T) {
	c := warmed()
	for i := range 80 { // two stories at once in one channel, and each post has only some of its story's words
		var said []string
		for _, word := range []string{"cipher", "zodiac", "cracked", "solver"} {
			if c.random.IntN(10) < 7 {
				said = append(said, word)
			}
		}
		c.say(fmt.Sprint("solver", i%10), strings.Join(said, " "))
		c.say(fmt.Sprint("witness", i%10), "quake tremor")
	}
	for i := range c.posts {
		c.posts[i].ThreadID = 1
	}
	open := c.alerts(defaults)
	c.chat(1000)
	closed := c.alerts(defaults)
	if got := wordsOf(burst.Events(closed)); !slices.Equal(got, []string{"cipher cracked solver zodiac", "quake tremor"}) {
		t.Errorf("the events are %q", got)
	}
	for _, a := range closed {
		if !slices.ContainsFunc(open, func(b burst.Alert) bool { return b.Key == a.Key && b.Event == a.Event }) {
			t.Errorf("the event of %s changed to %s", a.Key, a.Event)
		}
	}
}

func TestOnlyTheEventsOfSeveralLanesMergeByWordAndTime(t *testing.T) {
	alert := func(word, event string, lane, from, to int) burst.Alert {
		return burst.Alert{Word: word, Event: event, Lane: lane, State: burst.Closed, Start: time.Unix(int64(from), 0), End: time.Unix(int64(to), 0), Posts: 10, Authors: int64(to)}
	}
	events := burst.Events([]burst.Alert{
		alert("quake", "a", 0, 1, 5), alert("tremor", "a", 0, 2, 4), alert("quake", "b", 1, 3, 8), alert("richter", "b", 1, 3, 6),
		alert("quake", "later", 1, 20, 30), alert("quake", "same lane", 1, 30, 40), alert("flood", "other", 2, 1, 5),
	})
	if got := wordsOf(events); !slices.Equal(got, []string{"flood", "quake", "quake", "quake richter tremor"}) {
		t.Errorf("the events are %q", got)
	}
	if total := events[0].Total(); total.Posts != 20 || total.Authors != 8 || total.Start.Unix() != 1 || total.End.Unix() != 8 {
		t.Errorf("the total is %+v", total)
	}
}

func TestACourseFollowsTheRate(t *testing.T) {
	c := warmed()
	c.discuss("quake", 64) // 111 words from each post's end to the next use
	for i := range 64 {    // and then 11
		c.add(fmt.Sprint("witness", i%10), slices.Concat(c.words(10), c.ids("quake"), c.words(10)))
	}
	alert := about("quake", c.alerts(defaults))[0]
	steps := alert.Course()
	first, last := steps[0], steps[len(steps)-1]
	if math.Abs(first.Rate-1e6/111) > 1 || math.Abs(last.Rate/(1e6/11)-1) > 0.01 || first.From != alert.Start.UnixMilli() || last.To != alert.End.UnixMilli() {
		t.Errorf("the course is %v", steps)
	}
	if n := len(alert.Sample); n < 8 || n > 16 || alert.Sample[n-1].Posts < alert.Posts*7/8 {
		t.Errorf("of %d posts, the sample is %v", alert.Posts, alert.Sample)
	}
}
