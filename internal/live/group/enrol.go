package group

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"wordburst/internal/live/checkpoint"
	"wordburst/internal/live/ledger"
	"wordburst/internal/source/kafka"
	"wordburst/source"
)

// enrol takes the group's settings, or writes the first.
func (m *Member) enrol(ctx context.Context) (err error) {
	c := &m.config
	if c.MoveFrom != nil {
		if err := c.Inherit(&c.Config, c.MoveFrom.Lane.Settings()); err != nil {
			return err
		} else if err := c.MoveFrom.Check(c.Identity, c.Lane); err != nil {
			return fmt.Errorf("the checkpoint of --state was %w; move it with the settings that made it", err)
		}
	}
	m.settings, err = m.findSettings(ctx)
	if err != nil {
		return err
	} else if err := c.Inherit(&c.Config, m.settings.Lane); err != nil {
		return err
	} else if err := m.settings.Check(m.terms()); err != nil {
		return fmt.Errorf("the group %s was %w; run as its other members do, or start afresh with another --group", c.Name, err)
	} else if known := max(len(m.settings.Starts), c.Ledger.Lanes()); known > len(m.ends) {
		return fmt.Errorf("%v has %d partitions, but the group has read %d: the topic was recreated, so start again with another --group",
			c.Feed.Topic, len(m.ends), known)
	}
	c.Inherit = nil // the lanes have the group's settings
	return m.move(ctx)
}

func (m *Member) terms() checkpoint.Terms {
	return checkpoint.Terms{Identity: m.config.Identity, Lane: m.config.Lane}
}

func (m *Member) findSettings(ctx context.Context) (*ledger.Settings, error) {
	l := m.config.Ledger
	if err := l.Prepare(ctx, len(m.ends)); err != nil {
		return nil, err
	} else if err := l.Refresh(ctx); err != nil || l.Settings() != nil {
		return l.Settings(), err
	}
	if c := &m.config; c.Divide != nil && c.MoveFrom == nil {
		c.Divide(&c.Lane, len(m.ends))
	}
	starts, err := m.starts(ctx)
	if err != nil {
		return nil, err
	}
	return l.Propose(ctx, ledger.Settings{Terms: m.terms(), Topic: m.config.Feed.Topic.Address().Topic, Starts: starts, Moved: m.config.MoveFrom != nil})
}

func (m *Member) starts(ctx context.Context) ([]int64, error) {
	if from := m.config.MoveFrom; from != nil {
		return kafka.Offsets(from.Positions), nil
	}
	positions, err := m.config.Feed.Start(ctx, nil)
	return kafka.Offsets(positions), err
}

// move gives a lone watcher's counts to the first lane, and its memory of posts to all.
// It can be repeated, as it never replaces a lane's checkpoint.
func (m *Member) move(ctx context.Context) error {
	from := m.config.MoveFrom
	m.config.MoveFrom = nil
	if from == nil {
		return nil
	} else if !m.settings.Moved || !slices.Equal(m.settings.Starts, kafka.Offsets(from.Positions)) {
		return fmt.Errorf("the group %s did not begin with this checkpoint of --state: leave --state out, or move it to another --group", m.config.Name)
	}
	heir, sibling := from.Lane.Snapshot(), from.Lane.Sibling().Snapshot()
	for partition, start := range m.settings.Starts {
		name := strconv.Itoa(partition)
		write := func(to io.Writer) error {
			return checkpoint.Write(to, from.Identity, source.Positions{name: from.Positions[name]}, heir)
		}
		if err := m.config.Ledger.Save(ctx, partition, start, write); err != nil {
			return err
		}
		heir = sibling
	}
	m.config.Log.Info("the group holds the counts of --state, which is no longer needed", "posts_read", from.Lane.Status().PostsRead)
	return nil
}
