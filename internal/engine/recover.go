package engine

import (
	"errors"

	"github.com/holdfast/holdfast/internal/brief"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/recovery"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/text"
)

// recoverContext answers "where were we?" with no tool call. It runs before the
// prompt is recorded, so that the brief has the task and not this question.
func (c *call) recoverContext(tx *record.Tx, s *session.Session, u *utterance) error {
	if u.recovery.Cue == recovery.None {
		return nil
	}
	blank, err := isBlank(tx, s)
	if err != nil {
		return err
	}
	switch {
	case u.resume != "" && !blank:
		c.tell("nothing changed: this session has a history of its own. `holdfast resume --session %s` shows the other.", u.resume)
		return nil
	case blank:
		if adopted, err := c.adopt(tx, s, u.resume); err != nil || !adopted {
			return err
		}
	case s.Briefed, u.recovery.Cue == recovery.GoOn, u.recovery.Cue == recovery.Loss && s.Turns > 0:
		return nil
	}
	if u.recovery.Summary != "" {
		if err := c.checkSummary(tx, s, u.recovery.Summary); err != nil {
			return err
		}
	}
	return c.owe(tx, s, session.Owed{Source: string(recovered)})
}

// isBlank reports whether a session has no state of its own. A greeting is none.
func isBlank(tx *record.Tx, s *session.Session) (bool, error) {
	if s.Parent.Session != "" || s.Orphan || s.Compactions > 0 {
		return false, nil
	}
	_, task, err := brief.Task(tx, s, 0)
	if err != nil || task != "" {
		return false, err
	}
	holds, err := memory.Any(tx, s)
	return !holds, err
}

// adopt lets s go on from the session before it, or the one that the user
// named. It reports whether s now has a brief worth giving.
func (c *call) adopt(tx *record.Tx, s *session.Session, named string) (bool, error) {
	before, err := session.Predecessors(tx, c.p.Worktree, s)
	if named != "" {
		var chosen *session.Session
		if chosen, err = session.MustFind(tx, named); errors.Is(err, session.ErrUnknown) || err == nil && chosen.Subject == s.Subject {
			c.tell("nothing changed: there is no other session %q; `holdfast status` lists the latest.", named)
			return false, nil
		}
		before = []*session.Session{chosen}
	}
	switch {
	case err != nil:
		return false, err
	case len(before) == 0: // there may still be open work, unless the session's start brought that
		return s.Informed == s.Started, nil
	case len(before) > 1:
		b, err := brief.OfRivals(tx, before)
		if err == nil && c.Event.ReachesModel {
			_, err = c.deliverNow(tx, s, b, session.Delivery{Reason: "rivals"})
		}
		c.tell("%d sessions ran here at the same time, so none was taken over. `holdfast: resume %s` takes the latest.", len(before), before[0].ID)
		return false, err
	}
	adopted, err := memory.Inherit(tx, s, before[0], 0)
	c.tell("picked up session %.8s and adopted %s.", before[0].ID, text.Count(len(adopted), "entry"))
	return true, err
}
