package hook

import (
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (c *handling) reachesMainModel() bool { return c.Event.ReachesModel && !c.inSubagent() }

func (c *handling) due(tx *record.Tx, s *session.Session, usage host.Usage) (brief.Reminder, error) {
	reading, err := brief.ReadContext(tx, c.p, s, usage)
	return brief.ReminderDue(c.p.Settings.Flush, s, reading), err
}

// anythingWaits reports, without the write lock, whether this hook has anything to say.
func (c *handling) anythingWaits(usage host.Usage) (waits bool, err error) {
	if !c.p.Record.Exists() {
		return false, nil
	}
	err = c.p.Record.Read(func(tx *record.Tx) error {
		s, err := session.Find(tx, c.Event.Session)
		if s == nil {
			return err
		}
		due, err := c.due(tx, s, usage)
		_, owed := c.owed(s)
		waits = owed || c.Event.ReachesPerson && len(s.Notices) > 0 || c.reachesMainModel() && (due.Any() || len(s.Summary.Contradictions) > 0)
		return err
	})
	return waits, err
}

// inform gives the model what cannot wait for a boundary: where the summary is wrong, and how near the next is.
func (c *handling) inform(tx *record.Tx, s *session.Session, usage host.Usage) error {
	if !c.reachesMainModel() {
		return nil
	}
	due, err := c.due(tx, s, usage)
	if err == nil && due.Any() {
		var reminder string
		if reminder, err = due.Act(tx, c.p, s); reminder != "" {
			c.said.context = append(c.said.context, reminder)
		}
	}
	_, owed := s.OwedTo("")
	if found := s.Summary.Contradictions; err == nil && len(found) > 0 && !owed {
		c.tell("%s", contradictionNotice(s))
		_, err = c.deliverNow(tx, s, brief.OfContradictions(found), session.Delivery{Reason: session.Contradicted})
	}
	return err
}

func contradictionNotice(s *session.Session) string {
	found := s.Summary.Contradictions
	if len(found) == 0 {
		return ""
	}
	return "told the model of " + prose.Count(len(found), "contradiction") + " in the summary. It says \"" +
		prose.Line(found[0].Claim, 120) + "\"; the record has " + found[0].Record + " (event " + found[0].Event + ")."
}

// informAtPrompt also brings what has changed, and what is known of the things that the user typed.
func (c *handling) informAtPrompt(tx *record.Tx, s *session.Session, usage host.Usage, typed string) error {
	if err := c.inform(tx, s, usage); err != nil || !c.reachesMainModel() {
		return err
	}
	if err := c.bringChanges(tx, s); err != nil {
		return err
	}
	return c.bringRelated(tx, s, typed)
}

// bringChanges tells the model what was written or forgotten outside its chat.
func (c *handling) bringChanges(tx *record.Tx, s *session.Session) error {
	if _, owed := s.OwedTo(""); owed { // that brief will have them
		return nil
	}
	b, err := brief.OfChanges(tx, c.p, s)
	if err != nil || b.Empty() {
		return err
	}
	leftOut, err := c.deliverNow(tx, s, b, session.Delivery{Reason: "changes"})
	c.tell("%s", c.deliveryReceipt("passed on changes:", b, leftOut))
	return err
}

// opening is a prompt's chance to speak, in a host that reports the prompt itself elsewhere.
func (c *handling) opening() error {
	usage := c.usage()
	err := c.record(record.Quick, func(tx *record.Tx, s *session.Session) error {
		if err := c.settle(tx, s); err != nil {
			return err
		}
		typed, err := s.LastTopic(tx)
		if err != nil {
			return err
		}
		return c.informAtPrompt(tx, s, usage, typed)
	})
	c.pending = false // there is nothing in it to spool
	return err
}

// room also serves an event from the spool, which has no host to answer.
func (c *handling) room() host.Room {
	if c.Host == nil {
		return brief.UsualRoom
	}
	return c.Host.Room()
}

// freeRoom is what is left of the one part that a hook outside a boundary has.
func (c *handling) freeRoom() host.Room {
	room := c.room()
	if c.Event.Size > 0 {
		room.Size = c.Event.Size
	}
	room.Parts, room.Size = 1, room.Size-room.Measure(strings.Join(c.said.context, "\n"))-1
	return room
}

func (c *handling) deliverNow(tx *record.Tx, s *session.Session, b *brief.Brief, body session.Delivery) (leftOut int, err error) {
	room := c.freeRoom()
	if room.Size < brief.MinSize { // it is not recorded as delivered, and so comes with the next hook
		return 0, nil
	}
	parts, leftOut := b.Cut(room)
	c.said.context, body.Text = append(c.said.context, parts[0]), parts[0]
	return leftOut, s.Observe(tx, session.KindDeliver, body)
}

// stop ends a turn.
func (c *handling) stop() error {
	usage := c.usage()
	return c.record(record.Quick, func(tx *record.Tx, s *session.Session) error {
		due, err := c.due(tx, s, usage)
		due.Threshold = 0
		if err == nil && due.Any() { // a reminder here would force another turn
			_, err = due.Act(tx, c.p, s)
		}
		if err != nil {
			return err
		}
		if c.Event.Interrupted {
			return s.Observe(tx, session.KindInterrupt, session.Mark{})
		}
		reply, err := withoutPurged(tx, c.Event.LastWords)
		if err != nil {
			return err
		}
		return s.Observe(tx, session.KindStop, session.Stop{Reading: due.Reading, Prompt: c.Event.PromptID, Text: reply})
	})
}
