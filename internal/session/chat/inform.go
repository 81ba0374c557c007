package chat

import (
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store/record"
)

// ReachesMainModel reports whether what is said now gets to the main model.
func (c *Chat) ReachesMainModel() bool { return c.Event.ReachesModel && !c.InSubagent() }

// Reminder says what is due as the context fills.
func (c *Chat) Reminder(tx *record.Tx, s *session.Session, usage host.Usage) (brief.Reminder, error) {
	reading, err := brief.ReadContext(tx, c.Project, s, usage)
	return brief.ReminderDue(c.Project.Settings.Flush, s, reading), err
}

// AnythingWaits reports, without the write lock, whether this hook has anything to say.
func (c *Chat) AnythingWaits(usage host.Usage) (waits bool, err error) {
	if !c.Project.Record.Exists() {
		return false, nil
	}
	err = c.Project.Record.Read(func(tx *record.Tx) error {
		s, err := session.Find(tx, c.Event.Session)
		if s == nil {
			return err
		}
		due, err := c.Reminder(tx, s, usage)
		_, owed := c.owed(s)
		waits = owed || c.Event.ReachesPerson && len(s.Notices) > 0 || c.ReachesMainModel() && (due.Any() || len(s.Summary.Contradictions) > 0)
		return err
	})
	return waits, err
}

// Inform gives the model what cannot wait for a boundary: where the summary is wrong, and how near the next is.
func (c *Chat) Inform(tx *record.Tx, s *session.Session, usage host.Usage) error {
	if !c.ReachesMainModel() {
		return nil
	}
	due, err := c.Reminder(tx, s, usage)
	if err == nil && due.Any() {
		var reminder string
		if reminder, err = due.Act(tx, c.Project, s); reminder != "" {
			c.Said.Context = append(c.Said.Context, reminder)
		}
	}
	_, owed := s.OwedTo("")
	if found := s.Summary.Contradictions; err == nil && len(found) > 0 && !owed {
		c.Tell("%s", contradictionNotice(s))
		_, err = c.DeliverNow(tx, s, brief.OfContradictions(found), session.Delivery{Reason: session.Contradicted})
	}
	return err
}

func contradictionNotice(s *session.Session) string {
	found := s.Summary.Contradictions
	if len(found) == 0 {
		return ""
	}
	return "The model was told of " + prose.Count(len(found), "contradiction") + " in the summary. It says \"" +
		prose.Line(found[0].Claim, 120) + "\"; the record has " + found[0].Record + "."
}

// BringChanges tells the model what was written or forgotten outside its chat.
func (c *Chat) BringChanges(tx *record.Tx, s *session.Session) error {
	if _, owed := s.OwedTo(""); owed { // that brief will have them
		return nil
	}
	b, err := brief.OfChanges(tx, c.Project, s)
	if err != nil || b.Empty() {
		return err
	}
	if b.EntriesHaveAny(c.Event.Mangles) { // they go with the request instead
		return c.owe(tx, s, session.Owed{Source: string(host.Resume)})
	}
	leftOut, err := c.DeliverNow(tx, s, b, session.Delivery{Reason: "changes"})
	c.Tell("%s", c.deliveryReceipt("passed on changes:", b, leftOut))
	return err
}

// Room also serves an event from the spool, which has no host to answer.
func (c *Chat) Room() host.Room {
	if c.Host == nil {
		return brief.UsualRoom
	}
	return c.Host.Room()
}

// FreeRoom is what is left of the one part that a hook outside a boundary has.
func (c *Chat) FreeRoom() host.Room {
	room := c.Room()
	if c.Event.Size > 0 {
		room.Size = c.Event.Size
	}
	room.Parts, room.Size = 1, room.Size-room.Measure(strings.Join(c.Said.Context, "\n"))-1
	return room
}

// DeliverNow gives as much of a brief as this hook can carry.
func (c *Chat) DeliverNow(tx *record.Tx, s *session.Session, b *brief.Brief, body session.Delivery) (leftOut int, err error) {
	room := c.FreeRoom()
	if room.Size < brief.MinSize { // it is not recorded as delivered, and so comes with the next hook
		return 0, nil
	}
	parts, leftOut := b.Cut(room)
	c.Said.Context, body.Text = append(c.Said.Context, parts[0]), brief.ForRecord(tx, parts[0])
	return leftOut, s.Observe(tx, session.KindDeliver, body)
}
