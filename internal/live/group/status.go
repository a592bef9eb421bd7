package group

import (
	"context"
	"fmt"
	"time"

	"wordburst/internal/live"
	"wordburst/source"
)

func (m *Member) survey(ctx context.Context) error {
	lanes, err := m.joiner.survey(ctx)
	if err == nil {
		m.note(func() { m.lanes, m.surveyed = lanes, time.Now() })
	}
	return err
}

func (m *Member) lastSurvey() (lanes []laneView) {
	m.note(func() { lanes = m.lanes })
	return lanes
}

// Status is the whole group's, from its members' reports. It is cheap.
func (m *Member) Status() live.Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := live.Status{
		Input: m.config.Identity.Input, Trouble: m.trouble(), Streams: streamsOf(m.lanes),
		Started: m.started.UTC(), Checkpointed: asOf(m.lanes), Clock: source.NoTime,
	}
	for _, v := range m.lanes {
		s.Lag += v.Lag
		s.Add(v.report.Status)
	}
	return s
}

func (m *Member) trouble() string {
	switch silence := time.Since(m.surveyed); {
	case silence > live.MaxSilence:
		return fmt.Sprintf("%s has not answered for %v", m.config.Server, silence.Round(time.Second))
	case !m.joined:
		return "this member has not joined its group yet"
	case m.outputAway:
		return live.OutputAway
	}
	for _, v := range m.lanes {
		if v.State != source.Current {
			return fmt.Sprintf("the lane of partition %s is %s", v.Name, v.State)
		} else if trouble := v.report.Status.Trouble; trouble != "" && time.Now().Before(v.report.Due) {
			return fmt.Sprintf("the lane of partition %s: %s", v.Name, trouble)
		}
	}
	return ""
}
