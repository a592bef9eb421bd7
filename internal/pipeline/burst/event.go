package burst

import (
	"cmp"
	"slices"

	"wordburst/pipeline/collate"
)

// recentUses is the least number of an episode's latest posts that it remembers, to find its event by.
const recentUses = 256

// A usage is a post with an episode's word, be that a mention or not.
type usage struct {
	end    int64 // its position
	thread collate.Key
}

func (e *episode) noteUse(post *reading, m mention) {
	if len(e.uses) >= 2*recentUses {
		e.uses = slices.Clone(e.uses[recentUses:])
	}
	e.uses = append(e.uses, usage{m.end, post.thread()})
}

func (e *episode) hasPost(u usage) bool {
	_, found := slices.BinarySearchFunc(e.uses, u.end, func(own usage, end int64) int { return cmp.Compare(own.end, end) })
	return found
}

func (e *episode) hasThread(u usage) bool { return slices.Contains(e.threads, u.thread) }

// eventOf returns the event under way that has most of a new alert's posts in its threads, or else the
// alert's own key. A fifth of them must be the event's own, since a chat's whole channel may be one thread.
func (all *episodes) eventOf(e *episode) string {
	var events []string
	members := map[string][]*episode{}
	for _, other := range all.inOrder {
		if other.isAlert() && other.Deadline != ended {
			if members[other.Event] == nil {
				events = append(events, other.Event)
			}
			members[other.Event] = append(members[other.Event], other)
		}
	}
	best, most := e.alertKey(), 0
	for _, event := range events {
		shared := e.countUses(members[event], (*episode).hasPost)
		if shared > most && 5*shared >= len(e.uses) && 2*max(shared, e.countUses(members[event], (*episode).hasThread)) > len(e.uses) {
			best, most = event, shared
		}
	}
	return best
}

// countUses counts the uses that any of some other episodes has.
func (e *episode) countUses(others []*episode, has func(*episode, usage) bool) (n int) {
	for _, u := range e.uses {
		if slices.ContainsFunc(others, func(other *episode) bool { return has(other, u) }) {
			n++
		}
	}
	return n
}

// An Event is some alerts that share their posts, the least probable first.
type Event []Alert

// Events groups alerts, the event with the least probable first. Lanes share no posts, so
// the events of several are one if a word bursts in them at the same time.
func Events(alerts []Alert) (events []Event) {
	alerts = Strongest(alerts)
	merged := map[string]string{}
	root := func(event string) string {
		for merged[event] != "" {
			event = merged[event]
		}
		return event
	}
	byWord := map[string][]*Alert{}
	for i := range alerts {
		a := &alerts[i]
		for _, b := range byWord[a.Word] {
			if a.coincides(b) && root(a.Event) != root(b.Event) {
				merged[root(a.Event)] = root(b.Event)
			}
		}
		byWord[a.Word] = append(byWord[a.Word], a)
	}
	index := map[string]int{}
	for _, a := range alerts {
		event := root(a.Event)
		if _, known := index[event]; !known {
			index[event], events = len(events), append(events, nil)
		}
		events[index[event]] = append(events[index[event]], a)
	}
	return events
}

func (a *Alert) coincides(b *Alert) bool {
	return a.Lane != b.Lane && (a.State == Open && b.State == Open || !a.Start.IsZero() && !a.Start.After(b.End) && !b.Start.After(a.End))
}

// Words returns each of its words once.
func (e Event) Words() (words []string) {
	seen := map[string]bool{}
	for _, a := range e {
		if !seen[a.Word] {
			seen[a.Word], words = true, append(words, a.Word)
		}
	}
	return words
}

// Total is the strongest alert, over the time of them all and open if any is. A word's
// posts and threads add up, and each count is that of the word with the most.
func (e Event) Total() Alert {
	total, posts, threads := e[0], map[string]int64{}, map[string]int64{}
	for _, a := range e {
		posts[a.Word] += a.Posts
		threads[a.Word] += a.Threads
		total.Posts, total.Threads, total.Authors = max(total.Posts, posts[a.Word]), max(total.Threads, threads[a.Word]), max(total.Authors, a.Authors)
		if total.Start.IsZero() || !a.Start.IsZero() && a.Start.Before(total.Start) {
			total.Start = a.Start
		}
		if a.End.After(total.End) {
			total.End = a.End
		}
		if a.State == Open {
			total.State = Open
		}
	}
	return total
}
