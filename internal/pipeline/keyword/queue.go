package keyword

import (
	"container/heap"
	"slices"
)

// A candidate has its score before any discount, and a number by which it can be named.
type candidate struct {
	score  float64
	number int
}

// A queue gives the best candidates first. Most are never taken, so it is a heap.
type queue []candidate

// queueOf drops the candidates whose score is not positive.
func queueOf(candidates []candidate) *queue {
	q := queue(slices.DeleteFunc(candidates, func(c candidate) bool { return !(c.score > 0) }))
	heap.Init(&q)
	return &q
}

// take returns the scores of the best n that have a name, by name.
func (q *queue) take(n int, nameOf func(number int) string) map[string]float64 {
	scores := map[string]float64{}
	for len(scores) < n && q.Len() > 0 {
		c := heap.Pop(q).(candidate)
		if name := nameOf(c.number); name != "" {
			scores[name] = c.score
		}
	}
	return scores
}

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].score > q[j].score }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(c any)        { *q = append(*q, c.(candidate)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
