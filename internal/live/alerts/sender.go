// Package alerts delivers burst alerts to a file or a topic.
//
// A lane's checkpoint holds its alerts, and they are sent only once it is saved. A
// sender starts by reading what its destination holds, so a crash neither loses
// an alert nor takes one back.
package alerts

import (
	"context"
	"log/slog"
	"math"
	"math/bits"
	"sync"

	"wordburst/internal/pipeline/burst"
)

// A Destination is safe for concurrent use.
type Destination interface {
	// Recall shows visit the alerts that have been written, or at least the latest of each key.
	Recall(ctx context.Context, visit func(burst.Alert)) error
	// Write returns once the alerts are safe. After an error, any of them may have been written.
	Write(ctx context.Context, alerts []burst.Alert) error
}

// A Sender serves one lane. It is safe for concurrent use.
type Sender struct {
	// Quote, unless nil, gives the alerts subjects and excerpts.
	Quote burst.Quoter

	to  Destination
	log *slog.Logger

	mu     sync.Mutex
	stages map[string]int // that the destination holds, by key; nil while unknown
	closed int64          // how many of the lane's alerts had closed at the last success
}

// NewSender does not touch the destination yet.
func NewSender(to Destination, log *slog.Logger) *Sender { return &Sender{to: to, log: log} }

// stage rises as an alert opens, each time that its posts pass a power of two, and as it closes.
func stage(a burst.Alert) int {
	if a.State == burst.Closed {
		return math.MaxInt
	}
	return bits.Len64(uint64(a.Posts))
}

// Send writes what is new in the report of a saved checkpoint, which may be nil.
// After an error, the next call makes up for it.
func (s *Sender) Send(ctx context.Context, report *burst.Report) error {
	if report == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.recall(ctx); err != nil {
		return err
	}
	news, stages := s.newsIn(report)
	s.stages = nil
	if len(news) > 0 {
		s.annotate(ctx, news)
		if err := s.to.Write(ctx, news); err != nil {
			return err
		}
		s.log.Info("sent alerts", "count", len(news), "open", len(report.Open))
	}
	s.stages = stages
	s.noteLoss(report)
	return nil
}

// annotate lets no alert wait for its excerpts.
func (s *Sender) annotate(ctx context.Context, alerts []burst.Alert) {
	if s.Quote == nil {
		return
	} else if err := s.Quote.Annotate(ctx, alerts); err != nil {
		s.log.Warn("some posts could not be read again, so alerts go without their excerpts", "error", err)
	}
}

func (s *Sender) recall(ctx context.Context) error {
	if s.stages != nil {
		return nil
	}
	stages := map[string]int{}
	err := s.to.Recall(ctx, func(a burst.Alert) { stages[a.Key] = max(stages[a.Key], stage(a)) })
	if err == nil {
		s.stages = stages
		s.closed = max(s.closed, int64(len(stages)))
	}
	return err
}

func (s *Sender) newsIn(report *burst.Report) (news []burst.Alert, stages map[string]int) {
	stages = map[string]int{}
	for _, a := range report.Alerts() {
		if stage(a) > s.stages[a.Key] {
			news = append(news, a)
		}
		stages[a.Key] = max(stage(a), s.stages[a.Key])
	}
	return news, stages
}

func (s *Sender) noteLoss(report *burst.Report) {
	if lost := report.Forgotten - s.closed; lost > 0 {
		s.log.Error("the destination lacks old alerts that the checkpoint no longer holds", "count", lost)
	}
	s.closed = report.Forgotten + int64(len(report.Closed))
}
