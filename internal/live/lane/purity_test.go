package lane

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline/recur"
	"wordburst/source"
)

// unrulyForum has repeats, replies before their parents, and wrong or missing dates.
func unrulyForum(random *rand.Rand, n int) (posts []message) {
	for i := range n {
		near := func() string { return fmt.Sprint("p", i+3-random.IntN(30)) }
		m := message{id: fmt.Sprint("p", i), time: int64(i)*day/4 + random.Int64N(day), subject: fmt.Sprint(random.IntN(20))}
		for range random.IntN(12) {
			m.text += fmt.Sprint(" w", random.IntN(1+random.IntN(300)))
		}
		switch random.IntN(16) {
		case 0:
			m.time = source.NoTime
		case 1:
			m.time *= 1000
		case 2:
			m.id, m.plain = "", true
		case 3, 4:
			m.thread = near()
		case 5, 6, 7, 8:
			m.parents = near() + " " + near()
		case 9:
			posts = append(posts, m)
		}
		posts = append(posts, m)
	}
	return posts
}

func TestStateDependsOnThePostsAlone(t *testing.T) {
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		settings := Settings{
			Text: recur.Settings{Collation: []string{"threads", recur.IntraThread}[seed&1], MinPosts: 2},
			Idle: 72 * time.Hour, Window: time.Duration(seed&2) * 500 * time.Hour, OpenWords: 900, Remember: 40, Vocabulary: 60 << (seed & 4),
			Bursts: burst.Settings{FalseAlerts: burst.MaxFalseAlerts},
		}
		posts := unrulyForum(random, 600)
		calm, disturbed := feed(New(settings), posts...), New(settings)
		for _, m := range posts {
			feed(disturbed, m)
			switch random.IntN(60) {
			case 0:
				disturbed = restarted(t, disturbed)
			case 1:
				disturbed.Snapshot().Result(0)
			case 2:
				disturbed.needed = -settings.Vocabulary - 1
				disturbed.BoundDictionary()
			}
		}
		if !bytes.Equal(encoded(t, calm.Snapshot()), encoded(t, disturbed.Snapshot())) {
			t.Errorf("seed %d: the states differ:\n%+v\n%+v", seed, calm.Status(), disturbed.Status())
		}
	}
}

// The text is long enough for the counter to be shared, and for one bin to pass 2¹⁶.
func TestSnapshotsStayAsTheyWere(t *testing.T) {
	settings := roomy()
	settings.OpenWords, settings.Text.KeepRepeats = 1, true
	long := message{plain: true, time: source.NoTime, text: strings.Repeat("a b ", waitingWords/2)}
	l := feed(New(settings), long)
	early := l.Snapshot()
	for i, s := range []*Snapshot{early, feed(l, long).Snapshot(), feed(restarted(t, l), long).Snapshot()} {
		summary, _ := s.Result(0)
		want := recur.Histogram{{Index: 1, Count: uint64((i+1)*waitingWords/2 - 1)}}
		if got := summary.Words[0].Gaps; !reflect.DeepEqual(got, want) {
			t.Errorf("snapshot %d has the gaps %v, want %v", i, got, want)
		}
	}
}
