package hook

import (
	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// dream runs at a session's start and end, once the session's own business is on the record.
func (c *handling) dream() error {
	e := c.Event
	if !c.Project.Settings.Dream.Unasked {
		return nil
	}
	from := admin.DreamSources(c.Project.Place, "")
	critical, err := dream.Unasked(c.Project, from)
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
