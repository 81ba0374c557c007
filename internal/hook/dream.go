package hook

import (
	"fmt"
	"time"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// dreamTime is how long a session waits for a dream. A longer one is left to a process of its own.
const dreamTime = time.Second

func (c *handling) dreamInTime(from dream.Sources) (critical int, err error) {
	apart := func() error { return c.Project.InBackground("dream", "--unattended") }
	if dream.Slow(c.Project) {
		if err := apart(); err != nil {
			return 0, fmt.Errorf("cannot start a dream in the background: %w; run `holdfast dream` yourself", err)
		}
		return dream.Critical(c.Project)
	}
	c.handOver = func() { _ = apart() } // the next session tries again
	c.secure()
	c.watch.shorten(dreamTime)
	critical, err = dream.Unasked(c.Project, from)
	c.watch.shorten(giveUp)
	c.handOver = nil
	c.secure()
	return critical, err
}

// dream runs at a session's start and end, once the session's own business is on the record.
func (c *handling) dream() error {
	e := c.Event
	if !c.Project.Settings.Dream.Unasked {
		return nil
	}
	from := admin.DreamSources(c.Project.Place, "")
	critical, err := c.dreamInTime(from)
	if err != nil || e.Moment == host.End {
		return err
	}
	missing, err := dream.NewlyMissing(c.Project, from)
	if err != nil || critical+missing == 0 {
		return err
	}
	if critical > 0 {
		c.Tell("%s may belong in CLAUDE.md, which every session loads. Run `holdfast review` in a terminal of your own.", prose.Count(critical, "rule"))
	}
	if missing > 0 {
		c.Tell("The instruction files here lack %s that you promoted. Run `holdfast dream` to see which.", prose.Count(missing, "rule"))
	}
	if e.ReachesPerson {
		return nil
	}
	return c.Project.Record.Write(record.Quick, func(tx *record.Tx) error {
		s, err := c.Session(tx)
		if err != nil {
			return err
		}
		return c.PassNotices(tx, s)
	})
}
