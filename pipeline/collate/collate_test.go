package collate

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"wordburst/pipeline/recur"
	"wordburst/pipeline/token"
	"wordburst/source"
)

// postsOf reads posts written as "id day [<parent]… [#thread] [=subject] [+words] [~content] [chat]".
// An id or day of "-" is missing.
func postsOf(descriptions string) (posts []*Post) {
	for description := range strings.SplitSeq(descriptions, ", ") {
		fields := strings.Fields(description)
		p := &Post{ID: strings.Trim(fields[0], "-"), Time: source.NoTime, Origin: &Origin{}}
		if day, err := strconv.Atoi(fields[1]); err == nil {
			p.Time = int64(day) * 86_400_000
		}
		for _, field := range fields[2:] {
			switch value := []byte(field[1:]); field[0] {
			case '<':
				p.Parents = append(p.Parents, KeyOf(value))
			case '#':
				p.ThreadID = KeyOf(value)
			case '=':
				p.Subject = SubjectKey(value)
			case '+':
				p.Words = uint32(value[0] - '0')
			case '~':
				p.Content = KeyOf(value)
			default:
				p.Unthreaded = true
			}
		}
		posts = append(posts, p)
	}
	return posts
}

func describe(threads ...[]*Post) string {
	var names []string
	for _, thread := range threads {
		for _, p := range thread {
			names = append(names, p.ID+strings.Repeat("+", int(p.Words)))
		}
		names = append(names, "|")
	}
	return strings.TrimSuffix(strings.Join(names, " "), " |")
}

func TestThreading(t *testing.T) {
	type dropped = map[source.Reason]int64
	for name, c := range map[string]struct {
		posts, want string
		dropped     dropped
	}{
		"by first post":         {"b 2, a 1, d 3 <b, c 9 <a, alone 0", "a c | b d", dropped{source.ShortThread: 1}},
		"through absent posts":  {"a 1 <x, b 2 <y <x, c 3 <y, d 4 <z", "a b c | d", nil},
		"a reply dated early":   {"z 5, y 1 <z, x 2 <z <y, w 6 <z", "z y x w", nil},
		"ties by id":            {"r 1, c 2 <r, b 2 <r", "r b c", nil},
		"a loop":                {"a 1 <c, b 2 <a, c 3 <b, self 4 <self", "b c a", dropped{source.ShortThread: 1}},
		"the fullest copy":      {"a 1 +1, a 1 +2, b 2 <a, b 2 <a", "a++ b", dropped{source.Duplicate: 2}},
		"one id on two posts":   {"a 1 +1, b 2 <a, a 50 +2, c 51 <a", "a+ b | a++ c", nil},
		"no id":                 {"r 1, - 2 <r ~x, - 2 <r ~x, - 2 <r ~y", "r  ", dropped{source.Duplicate: 1}},
		"one id and no time":    {"a - +1 ~x, a - +1 ~x, a - +2 ~y, b 2 <a, c 3 <a", "a+ b c", dropped{source.Duplicate: 1, source.ShortThread: 1}},
		"by subject":            {"a 1 =Topic, b 15 =RE:[list]aw:topic, c 29 =Re[2]:Topic, d 44 =topic", "a b c", dropped{source.ShortThread: 1}},
		"references outrank it": {"a 1 =s, b 2 =Re:s <x", "b", dropped{source.ShortThread: 1}},
		"empty subjects":        {"a 1 =Re:, b 2 =Re:", "", dropped{source.ShortThread: 2}},
		"named threads":         {"a 1 #t, b 2 #u, c 3 #t, u 0", "u b | a c", nil},
		"a chat":                {"b 2 chat =s, a 1 chat =s", "a | b", nil},
		"roots with no parent":  {"a 1 chat, b 2 <a, c 3 chat", "a b", dropped{source.ShortThread: 1}},
		"0 and -1 for none":     {"a 1 <0, b 2 <0, c 3 <a, d 4 <-1, e 5 <b, f 6 <-1", "a c | b e", dropped{source.ShortThread: 2}},
		"0 as an id":            {"0 1 <-1, b 2 <-1, c 3 <0, d 4 <b", "0 c | b d", nil},
		"an undated reply":      {"a 1, c 2 <a, b - <a", "a b c", nil},
	} {
		random := rand.New(rand.NewPCG(1, 1))
		for range 20 { // the order of reading never matters
			got := dropped{}
			if threads := threadsOf(shuffle(postsOf(c.posts), random), 2, got); describe(threads...) != c.want || !maps.Equal(got, c.dropped) {
				t.Errorf("%s: %q, dropping %v; want %q", name, describe(threads...), got, c.want)
				break
			}
		}
	}
}

func TestUndatedChatKeepsItsOrder(t *testing.T) {
	threads := threadsOf(postsOf("z - chat, - - chat +1, a - chat, - - chat +1, z - chat, z - chat ~other +2"), 2, map[source.Reason]int64{})
	if got := describe(threads...); got != "z | + | a | + | z++" {
		t.Error(got)
	}
}

func TestCollations(t *testing.T) {
	threads := threadsOf(postsOf("a 1, b 2, c 3 <a, d 4 <b"), 2, map[source.Reason]int64{})
	for collation, want := range map[Collation]int{ByThread: 1, Arrival: 1, RandomThreads: 2, RandomPosts: 24} {
		orders := map[string]bool{}
		for seed := range uint64(300) {
			orders[describe(threads.Order(collation, seed))] = true
		}
		if len(orders) != want || !orders[map[bool]string{true: "a b c d", false: "a c b d"}[collation == Arrival]] {
			t.Errorf("%s gives %v", collation, orders)
		}
	}
}

func dictionaryOf(n int) token.Words {
	dictionary := token.NewDictionary()
	for i := range n {
		dictionary.ID(fmt.Append(nil, i))
	}
	return dictionary.Words()
}

func TestShuffleAgreesWithTheStandardLibrary(t *testing.T) {
	for _, n := range []int{0, 1, 2, 256, 257, 258, 1000} {
		want := newRandom(1).Perm(n)
		if got := shuffle(slices.Sorted(slices.Values(want)), newRandom(1)); !slices.Equal(got, want) {
			t.Errorf("%d items come as %v, want %v", n, got, want)
		}
	}
}

func TestShufflerDealsEveryUseEvenly(t *testing.T) {
	counts := []uint64{3 * pileWords, 0, pileWords, 1}
	text := make([]uint32, 4*pileWords+1)
	NewShuffler(dictionaryOf(4), slices.Clone(counts), 1).Deal(text)
	got, neighbours := make([]uint64, 4), 0.0
	for i, id := range text {
		got[id]++
		if i > 0 && id == 2 && text[i-1] == 2 {
			neighbours++
		}
	}
	if !slices.Equal(got, counts) || math.Abs(neighbours/pileWords-0.25) > 0.002 {
		t.Errorf("counts %v; word 2 follows itself %.4f of the time", got, neighbours/pileWords)
	}
}

func TestOutlierTest(t *testing.T) {
	test := NewOutlierTest(dictionaryOf(100), slices.Repeat([]uint64{10}, 100)) // each mean gap is 100
	ordinary := make([]uint32, 5000)
	for i := range ordinary {
		ordinary[i] = uint32(i % 100)
	}
	for i, c := range []struct {
		thread []uint32
		want   bool
	}{{slices.Repeat([]uint32{99}, 1001), true}, {slices.Repeat([]uint32{99}, 999), false}, {ordinary, false}} {
		test.Add(c.thread)
		if test.EndThread() != c.want {
			t.Errorf("thread %d: want %v", i, c.want)
		}
	}
}

func threadsOf(posts []*Post, minPosts int, dropped map[source.Reason]int64) Threads {
	threads, _ := Thread(posts, recur.Settings{MinPosts: minPosts}, dropped)
	return threads
}
