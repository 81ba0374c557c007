package hook

import (
	"errors"
	"time"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/team"
	"github.com/holdfast/holdfast/internal/host"
)

// catchUpTime is what each hook gives to the views after an upgrade, until they are all folded again.
const catchUpTime = 100 * time.Millisecond

// upkeep takes the time that the duty has left. It may be cut off at any point.
func (c *handling) upkeep() (err error) {
	if c.Part > 1 {
		return nil
	}
	if c.startsOrEnds() {
		err = team.StartInBackground(c.Project)
	}
	err = errors.Join(err, admin.RefreshFiles(c.Project))
	if c.startsOrEnds() {
		err = errors.Join(err, c.dream())
	}
	if c.Event.Moment != host.BeforeTool && c.Ctx.Err() == nil {
		c.Project.Record.CatchUp(catchUpTime)
	}
	return err
}

// startsOrEnds reports whether a person's session does so right now.
func (c *handling) startsOrEnds() bool {
	e := c.Event
	edge := e.Moment == host.Start && e.Source != host.Compact || e.Moment == host.End
	return edge && !c.InSubagent() && !e.Nested
}
