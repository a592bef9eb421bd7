//go:build unix

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/corpustest"
	"wordburst/internal/runtest"
)

const postsPerRound = 60

var resumedFrom = regexp.MustCompile(`posts_read=\d+`)

// produceBadly writes a round of posts as careless producers would, and returns how many it repeated.
func produceBadly(b *brokertest.Broker, topic broker.Address, partitions int, random *rand.Rand, posts []string) (repeats int) {
	for part := range slices.Chunk(posts, postsPerRound/3) {
		partition, messages := random.IntN(partitions), brokertest.Values(part...)
		switch random.IntN(4) {
		case 0:
			ghost := fmt.Sprintf(`{"id":"ghost%d","thread":"g","text":"marker ghost"}`, random.Int())
			producer := b.Transactional(topic)
			producer.Produce(partition, brokertest.Values(ghost)...).Abort()
			producer.Produce(partition, messages...).Commit()
		case 1:
			b.Produce(topic, partition, slices.Concat(messages, messages[5:])...)
			repeats += len(messages) - 5
		default:
			b.Produce(topic, partition, messages...)
		}
	}
	return repeats
}

func TestWatchCountsEachPostOnceThroughCrashes(t *testing.T) {
	corpustest.Long(t)
	const kills = 50
	posts, settings := liveForum(kills*postsPerRound), []string{"--min-posts", "1", "--min-count", "20"}
	for _, partitions := range []int{1, 4} {
		t.Run(fmt.Sprint(partitions, " partitions"), func(t *testing.T) {
			t.Parallel()
			b, state, random := brokertest.StartFake(t), t.TempDir(), rand.New(rand.NewPCG(uint64(partitions), 2))
			topic, repeats, resumedAt := b.CreateTopic(partitions, nil), 0, map[string]bool{}
			for round := range kills {
				w := startWatch(t, append(settings[:4:4], topic.String(), "--state", state, "--checkpoint-every", "1ms", "--workers", "1")...)
				resumedAt[resumedFrom.FindString(w.log())] = true
				repeats += produceBadly(b, topic, partitions, random, posts[round*postsPerRound:][:postsPerRound])
				if round%10 == 5 {
					b.Restart()
				} else if round%5 == 0 { // so that the kills do not all come early on a slow machine
					w.awaitPosts((round+1)*postsPerRound + repeats)
				}
				time.Sleep(time.Duration(random.IntN(80)) * time.Millisecond)
				w.kill()
			}
			table, stats := catchUp(t, topic.String(), state, settings...)
			t.Logf("%d kills, resumed from %d different checkpoints; %d posts, %d repeats", kills, len(resumedAt), len(posts), repeats)
			marker := runtest.ParseTable(table)[slices.IndexFunc(runtest.ParseTable(table), func(row map[string]string) bool { return row["word"] == "marker" })]
			got := fmt.Sprint(stats.Get("posts_read"), stats.Get("posts_used"), stats.Get("dropped.duplicate"), " ", marker["count"])
			if want := fmt.Sprint(len(posts)+repeats, len(posts), repeats, len(posts)); got != want || len(resumedAt) < 2 {
				t.Errorf("read, used, repeated and marked: got %s, want %s; %d checkpoints", got, want, len(resumedAt))
			}
			if undisturbed, _ := catchUp(t, postsFile(t, posts...), t.TempDir(), settings...); partitions == 1 && table != undisturbed {
				t.Error("the table differs from that of an undisturbed run")
			}
		})
	}
}

func TestWatchingANewsgroupGivesNearlyItsTable(t *testing.T) {
	t.Parallel()
	archive, topic := corpustest.Dir(t, "comp.lang.cobol"), brokertest.Start(t).NewAddress().String()
	wordburst(t, "publish", archive, "--to", topic, "--partitions", "8")
	table, stats := catchUp(t, topic, t.TempDir())
	if median := medianChange(t, archive, table); median >= 0.005 || stats.Get("posts_read").Int() != 167778 {
		t.Errorf("the median change is %.4f, with %v posts read", median, stats.Get("posts_read"))
	}
}

// medianChange compares a table's β with the archive's. A word that it lacks has changed by 1.
func medianChange(t *testing.T, archive, table string) float64 {
	t.Helper()
	watched := betasByWord(table)
	var changes []float64
	for word, beta := range betasByWord(wordburst(t, "analyze", archive)) {
		if other, found := watched[word]; found {
			changes = append(changes, math.Abs(other-beta))
		} else {
			changes = append(changes, 1)
		}
	}
	slices.Sort(changes)
	if len(changes) < 1000 {
		t.Fatalf("only %d words were compared", len(changes))
	}
	t.Logf("over %d words, β changes by a median of %.4f", len(changes), changes[len(changes)/2])
	return changes[len(changes)/2]
}

func betasByWord(table string) map[string]float64 {
	betas := map[string]float64{}
	for _, row := range runtest.ParseTable(table) {
		if beta, err := strconv.ParseFloat(row["beta"], 64); err == nil {
			betas[row["word"]] = beta
		}
	}
	return betas
}
