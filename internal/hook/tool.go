package hook

import (
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// afterTool records what a tool or a subagent did and what the user answered,
// and takes the chance to say what is waiting. After a mere read it seldom writes.
func (c *handling) afterTool() error {
	seen, remarks, usage := c.sightings(), c.hearRemarks(c.Event.Remarks), c.usage()
	if len(seen)+len(remarks)+len(c.Event.Scheduled) == 0 {
		if waiting, err := c.anythingWaits(usage); err != nil || !waiting {
			return err
		}
	}
	return c.record(durabilityOf(remarks), func(tx *record.Tx, s *session.Session) error {
		if err := recordAll(tx, s, seen); err != nil {
			return err
		}
		if err := c.takeAll(tx, s, remarks); err != nil {
			return err
		}
		if err := c.settle(tx, s); err != nil {
			return err
		}
		return c.inform(tx, s, usage)
	})
}
