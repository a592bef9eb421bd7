package kafka_test

import (
	"errors"
	"testing"

	"github.com/twmb/franz-go/pkg/kmsg"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/source/kafka"
	"wordburst/source"
)

const replaced = "another topic of the same name"

type followed struct {
	t *testing.T
	*brokertest.Broker
	address broker.Address
	stream  source.Stream
	saved   source.Positions
}

func newFollowed(t *testing.T, config map[string]string) *followed {
	f := &followed{t: t, Broker: brokertest.StartFake(t)}
	f.address = f.CreateTopic(1, config)
	return f
}

func (f *followed) add(key string, values ...string) {
	for _, value := range values {
		f.Produce(f.address, 0, broker.Message{Key: []byte(key), Value: []byte(value)})
	}
}

func (f *followed) recreate() {
	f.Recreate(f.address, 1)
	f.add("k", "v", "w", "x", "y", "z")
}

// start goes on from the saved positions, as a new process would.
func (f *followed) start() error {
	feed := kafka.NewFeed(connect(f.t, f.address), kafka.Options{})
	positions, err := feed.Start(f.t.Context(), f.saved)
	if err != nil {
		return err
	}
	streams, err := feed.Streams(f.t.Context())
	must(f.t, err)
	f.saved, f.stream = positions, streams[0]
	return nil
}

func (f *followed) expect(want ...string) {
	f.t.Helper()
	delivery, err := f.stream.Next(f.t.Context())
	must(f.t, err)
	var got []string
	for _, record := range delivery.Records {
		got = append(got, string(record.Value))
	}
	equal(f.t, got, want)
	f.saved.Apply(delivery.Moves)
}

func (f *followed) dropNextFetch() {
	f.Fake.ControlKey(kmsg.Fetch.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) { return nil, errors.New("dropped"), true })
}

func TestAFeedGoesOnWithoutItsLastRecord(t *testing.T) {
	for name, c := range map[string]struct {
		remove func(*followed)
		rest   []string
	}{
		"retention":  {func(f *followed) { must(f.t, f.Fake.DeleteRecords(f.address.Topic, 0, 2)) }, []string{"c", "d", "e"}},
		"compaction": {func(f *followed) { f.Fake.Compact() }, []string{"d", "e"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFollowed(t, map[string]string{"cleanup.policy": "compact"})
			f.add("j", "a")
			f.add("k", "b")
			must(t, f.start())
			f.expect("a", "b")
			f.add("k", "c", "d")
			f.add("l", "e")
			c.remove(f)
			if record, err := connect(t, f.address).RecordAt(t.Context(), 0, 1); record != nil || err != nil {
				t.Fatalf("offset 1 gives %v, %v", record, err)
			}
			must(t, f.start())
			f.expect(c.rest...)
		})
	}
}

func TestAFeedRemembersItsTopicThroughAQuietRun(t *testing.T) {
	f := newFollowed(t, nil)
	f.add("k", "a")
	must(t, f.start())
	f.expect("a")
	f.Transactional(f.address).Produce(0, brokertest.Values("aborted")...).Abort()
	must(t, f.start())
	f.expect()
	f.recreate()
	fails(t, f.start(), nil, "offset 0: a record differs")
}

func TestAPositionWithoutAMarkIsAcceptedAndGetsOne(t *testing.T) {
	f := newFollowed(t, nil)
	f.Transactional(f.address).Produce(0, brokertest.Values("a")...).Commit()
	f.saved = source.Positions{"0": {Offset: 2}}
	must(t, f.start())
	f.expect()
	f.recreate()
	fails(t, f.start(), nil, replaced)
}

func TestAMarkAheadOfItsPositionIsChecked(t *testing.T) {
	f := newFollowed(t, nil)
	f.add("k", "a", "b", "c")
	must(t, f.start())
	f.expect("a", "b", "c")
	f.saved["0"] = source.Position{Offset: 1, Mark: f.saved["0"].Mark}
	must(t, f.start())
	f.Recreate(f.address, 1)
	f.add("k", "x", "y")
	fails(t, f.start(), broker.ErrBeyondEnd, "--state")
	f.add("k", "z")
	fails(t, f.start(), nil, replaced)
}

func TestARunningFeedChecksItsTopicAfterAFailure(t *testing.T) {
	f := newFollowed(t, nil)
	f.add("k", "a")
	must(t, f.start())
	f.expect("a")
	f.add("k", "b")
	f.dropNextFetch()
	f.expect("b")
	f.recreate()
	f.dropNextFetch()
	_, err := f.stream.Next(t.Context())
	fails(t, err, nil, replaced)
}
