package kafka_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
	"wordburst/internal/sealed"
	"wordburst/internal/source/kafka"
	"wordburst/internal/source/sourcetest"
	"wordburst/source"
)

type mirrored struct {
	t *testing.T
	*brokertest.Broker
	address broker.Address
	folder  string
}

// newMirrored has mirrored the posts a and b.
func newMirrored(t *testing.T) *mirrored {
	m := &mirrored{t: t, Broker: brokertest.StartFake(t), folder: t.TempDir()}
	m.address = m.CreateTopic(1, nil)
	m.add(`{"text":"a"}`, "b")
	m.expect(2, "a", "b")
	return m
}

func (m *mirrored) add(values ...string) { m.Produce(m.address, 0, brokertest.Values(values...)...) }

func (m *mirrored) update() (*kafka.Mirror, error) {
	return kafka.UpdateMirror(m.t.Context(), m.folder, connect(m.t, m.address), kafka.Options{})
}

func (m *mirrored) expect(fetched int64, want ...string) {
	m.t.Helper()
	mirror, err := m.update()
	must(m.t, err)
	var got []string
	for _, path := range mirror.Files {
		data, err := os.ReadFile(path)
		must(m.t, err)
		for _, post := range sourcetest.Posts(kafka.Format("auto"), data, source.Options{}) {
			got = append(got, post.Text)
		}
	}
	equal(m.t, got, want)
	equal(m.t, mirror.Fetched, fetched)
}

func (m *mirrored) edit(name string, change func([]byte) []byte) {
	path := filepath.Join(m.folder, name)
	data, err := os.ReadFile(path)
	must(m.t, err)
	must(m.t, os.Remove(path))
	data = change(data)
	if data != nil {
		must(m.t, os.WriteFile(path, data, 0o600))
	}
}

func TestMirrorOutlastsRetention(t *testing.T) {
	m := newMirrored(t)
	m.add("c")
	must(t, m.Fake.DeleteRecords(m.address.Topic, 0, 2))
	m.expect(1, "a", "b", "c")
	m.expect(0, "a", "b", "c")
}

func TestMirrorForgetsAnInterruptedUpdate(t *testing.T) {
	m := newMirrored(t)
	m.edit("texts.log", func(data []byte) []byte { return slices.Concat(data, data, data[:9]) })
	m.add("c")
	m.expect(1, "a", "b", "c")
}

func TestMirrorRefusesDamageByName(t *testing.T) {
	for _, name := range []string{"offsets", "posts.log", "texts.log"} {
		for _, damage := range []func([]byte) []byte{
			func(data []byte) []byte { data[len(data)/2] ^= 1; return data },
			func(data []byte) []byte { return data[:len(data)/2] },
			func([]byte) []byte { return nil },
		} {
			m := newMirrored(t)
			m.edit(name, damage)
			_, err := m.update()
			fails(t, err, sealed.ErrDamaged, name)
		}
	}
}

func TestMirrorRefusesARecreatedTopic(t *testing.T) {
	for _, values := range [][]string{{"x"}, {"x", "y", "z"}} {
		m := newMirrored(t)
		m.Broker = brokertest.StartFake(t)
		m.address.Brokers = m.Fake.ListenAddrs()
		must(t, m.Fake.CreateTopic(m.address.Topic, 1, nil))
		m.add(values...)
		_, err := m.update()
		fails(t, err, nil, m.folder+" holds the old topic's posts")
	}
}
