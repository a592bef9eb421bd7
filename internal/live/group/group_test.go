package group_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/live/ledger"
	"wordburst/internal/runtest"
	"wordburst/pipeline/run"
)

func catchUp(topic, group string) run.Request {
	return run.Request{Command: "watch", Inputs: []string{topic}, Group: group, Once: true, MinCount: 1}
}

func TestAGroupTakesOnlyATopicKeyedByThread(t *testing.T) {
	b := brokertest.Start(t)
	for fault, place := range map[string]func(post, thread int) (key string, partition int){
		"have no key":                        func(post, _ int) (string, int) { return "", post % 2 },
		"have another key":                   func(post, _ int) (string, int) { return fmt.Sprint(post), post % 2 },
		"went to several partitions at once": func(post, thread int) (string, int) { return fmt.Sprint(thread), post % 2 },
	} {
		topic := b.CreateTopic(2, nil)
		for post := range 20 {
			key, partition := place(post, post/5)
			b.Produce(topic, partition, broker.Message{Key: []byte(key), Value: fmt.Appendf(nil, `{"id":"p%d","thread":"t%d","text":"tea"}`, post, post/5)})
		}
		rekeyed := topic.String() + "-by-thread"
		_, err := run.Do(t.Context(), catchUp(topic.String(), topic.Topic))
		if message := fmt.Sprint(err); !strings.Contains(message, fault) || !strings.Contains(message, "wordburst publish "+topic.String()+" --to "+rekeyed) {
			t.Errorf("%s: %v", fault, err)
		}
		runtest.Do(t, run.Request{Command: "publish", Inputs: []string{topic.String()}, To: rekeyed, Partitions: 2})
		if got := runtest.Do(t, catchUp(rekeyed, topic.Topic)).Table; got[0].Texts[0] != "tea" || got[1].Ints[0] != 20 {
			t.Errorf("keyed by thread, the table is %v", got)
		}
	}
}

func TestAGroupsCheckpointsJoinItsLanesInOrder(t *testing.T) {
	b := brokertest.Start(t)
	topic := b.CreateTopic(3, nil)
	for partition, text := range []string{"tea and jam", "toast", "more tea"} {
		b.Produce(topic, partition, broker.Message{Key: []byte(text), Value: []byte(text)})
	}
	runtest.Do(t, catchUp(topic.String(), topic.Topic))
	checkpoints := broker.Address{Brokers: topic.Brokers, Topic: ledger.TopicOf(topic.Topic)}
	got := runtest.Do(t, run.Request{Inputs: []string{checkpoints.String()}})
	tea := got.Summary.Words[3]
	if tea.Text != "tea" || tea.First != 1 || tea.Last != 6 || got.Account.PostsUsed != 3 || !slices.Equal(got.Offsets[topic.String()], []int64{1, 1, 1}) {
		t.Errorf("got %+v, %+v and the offsets %v", tea, got.Account.PostAccount, got.Offsets)
	}
}
