package lane

import (
	"sync"

	"wordburst/internal/pipeline/burst"
	"wordburst/pipeline/collate"
	"wordburst/pipeline/token"
)

// judgedWords keeps the judge busy while the lane counts its [waitingWords].
const judgedWords = waitingWords / 2

// A judge runs the burst detector a batch behind the lane, on another core.
type judge struct {
	detector       *burst.Detector
	waiting, spare []judged
	words          int
	unmarked       []uint32
	running        sync.WaitGroup
}

type judged struct {
	post       collate.Post
	part       string
	ids        []uint32
	dictionary *token.Dictionary
}

// add keeps ids, which must not change.
func (j *judge) add(post *collate.Post, part string, ids []uint32, dictionary *token.Dictionary) {
	j.waiting = append(j.waiting, judged{*post, part, ids, dictionary})
	j.words += 4*postWeight + len(ids) // its record is as large as so many ids
	if j.words >= judgedWords {
		j.start()
	}
}

func (j *judge) start() {
	j.running.Wait()
	batch := j.waiting
	j.waiting, j.spare, j.words = j.spare[:0], batch, 0
	j.running.Go(func() {
		for i := range batch {
			j.unmarked = append(j.unmarked[:0], batch[i].ids...)
			token.Unmark(j.unmarked)
			j.detector.Add(&batch[i].post, batch[i].part, j.unmarked, batch[i].dictionary)
		}
		clear(batch)
	})
}

// caughtUp returns the detector once it has seen every post.
func (j *judge) caughtUp() *burst.Detector {
	j.start()
	j.running.Wait()
	return j.detector
}
