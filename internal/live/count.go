package live

import (
	"time"

	"wordburst/source"
)

// count merges until one of the batches is used up.
func (m *merger) count(ready []*queue) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for q := earliest(ready); len(q.rest()) > 0; q = earliest(ready) {
		m.countNext(q)
	}
	for _, q := range ready {
		m.settle(q)
	}
	m.lane.BoundDictionary()
	m.dictionary.Store(m.lane.Dictionary())
}

// earliest prefers a queue that is used up, whose next batch may hold an earlier post.
func earliest(queues []*queue) *queue {
	first := queues[0]
	for _, q := range queues[1:] {
		if q.time < first.time {
			first = q
		}
	}
	return first
}

func (m *merger) countNext(q *queue) {
	if o := &q.rest()[0]; o.Dropped != "" {
		m.lane.Drop(o.Dropped)
	} else {
		if q.head.dictionary != m.lane.Dictionary() {
			o.IDs = m.lane.Renumber(o.IDs, q.head.dictionary.Words())
		}
		m.lane.Add(o.Arrival)
	}
	m.version++
	q.seek(q.next + 1)
}

// settle brings a stream's position up to what has been counted.
func (m *merger) settle(q *queue) {
	b, rest := q.head, q.rest()
	q.lag = b.backlog + int64(len(rest))
	if q.next > 0 {
		m.health.lastRecord = time.Now()
	}
	if len(rest) == 0 {
		m.move(b.moves)
		m.health.lostOffsets += b.lost
		q.head = nil
	} else if q.next > 0 {
		name := q.stream.Name() // any record's mark tells its topic, so the batch's will do
		m.move(source.Positions{name: {Offset: rest[0].Offset, Mark: b.moves[name].Mark}})
	}
}

func (m *merger) move(moves source.Positions) {
	for name, to := range moves {
		if from, known := m.positions[name]; !known || from != to {
			m.version++
		}
	}
	m.positions.Apply(moves)
}
