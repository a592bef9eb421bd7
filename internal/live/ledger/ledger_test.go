package ledger

import (
	"bytes"
	"io"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"

	"wordburst/internal/broker"
	"wordburst/internal/broker/brokertest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open returns one more member's view of a ledger.
func open(t *testing.T, address broker.Address) *Ledger {
	topic, err := broker.Open(address, broker.Options{Logger: slog.New(slog.DiscardHandler)})
	must(t, err)
	t.Cleanup(topic.Close)
	l := New(topic)
	must(t, l.Prepare(t.Context(), 2))
	must(t, l.Refresh(t.Context()))
	return l
}

// contentAt does not compress, and is far larger than a broker's default message.
func contentAt(offset int64) []byte {
	content := make([]byte, 3<<20+1)
	_, _ = rand.NewChaCha8([32]byte{byte(offset)}).Read(content) // it never fails
	return content
}

func save(t *testing.T, l *Ledger, offset int64) {
	t.Helper()
	must(t, l.Save(t.Context(), 1, offset, func(w io.Writer) error { _, err := w.Write(contentAt(offset)); return err }))
}

func expect(t *testing.T, l *Ledger, offset int64) {
	t.Helper()
	if m, content, err := l.Load(t.Context(), 1); err != nil || m == nil || m.Offset != offset || !bytes.Equal(content, contentAt(offset)) {
		t.Fatalf("got %+v and %d bytes, want offset %d: %v", m, len(content), offset, err)
	}
}

func TestLateWritesDoNoHarmAndAreCleared(t *testing.T) {
	b := brokertest.StartFake(t)
	address := b.NewAddress()
	owner, behind, level := open(t, address), open(t, address), open(t, address)
	save(t, owner, 10)
	reader := open(t, address)
	save(t, owner, 30)
	save(t, behind, 20)
	save(t, level, 30)
	b.Fake.Compact()
	expect(t, owner, 30)  // whose own pieces have given way to the copies
	expect(t, reader, 30) // which knew only of one that is gone

	save(t, owner, 40)
	b.Fake.Compact()
	expect(t, open(t, address), 40)
	latest, err := owner.topic.Latest(t.Context())
	must(t, err)
	for key := range latest {
		if !strings.Contains(key, "/1/40/") || len(latest) != 2+7 {
			t.Errorf("%s is one of %d records left", key, len(latest))
		}
	}
}

func TestACheckpointCountsOnlyWithAllItsPieces(t *testing.T) {
	address := brokertest.Start(t).NewAddress()
	l := open(t, address)
	save(t, l, 10)
	m, err := l.describe(t.Context(), 1, 20, contentAt(20))
	must(t, err)
	must(t, l.store(t.Context(), m, contentAt(20)[:2*pieceBytes]))
	expect(t, open(t, address), 10)
}

func TestTheFirstSettingsHold(t *testing.T) {
	b := brokertest.StartFake(t)
	address := b.NewAddress()
	for i, l := range []*Ledger{open(t, address), open(t, address)} {
		if settings, err := l.Propose(t.Context(), Settings{Starts: []int64{int64(5 + i)}}); err != nil || settings.Start(0) != 5 {
			t.Errorf("member %d got %+v: %v", i, settings, err)
		}
	}
	b.Fake.Compact()
	if open(t, address).Settings().Start(0) != 5 {
		t.Error("compaction has changed the settings")
	}
}
