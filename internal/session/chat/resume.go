package chat

import (
	"errors"
	"fmt"

	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Resume answers "where were we?" with no tool call. It runs before the
// prompt is recorded, so that the brief has the task and not this question.
func (c *Chat) Resume(tx *record.Tx, s *session.Session, u *Utterance) error {
	if u.recovery.Cue == capture.NoCue {
		return nil
	}
	blank, err := brief.Blank(tx, s)
	if err != nil {
		return err
	}
	tookBack := false
	if !blank && u.resume == "" && u.recovery.Cue == capture.Asked && u.recovery.Only {
		if tookBack, err = c.takeBack(tx, s); err != nil {
			return err
		}
	}
	switch {
	case tookBack:
	case u.resume != "" && !blank && !onlyOpened(s):
		c.Tell("nothing changed: this session has a history of its own. `holdfast resume --session %s` shows the other.", u.resume)
		return nil
	case blank, u.resume != "":
		if adopted, err := c.adopt(tx, s, u); err != nil || !adopted {
			return err
		}
	case s.Briefed, u.recovery.Cue == capture.GoOn, u.recovery.Cue == capture.Loss && s.Turns > 0:
		return nil
	}
	if u.recovery.Summary != "" {
		if err := c.checkSummary(tx, s, u.recovery.Summary); err != nil {
			return err
		}
	}
	return c.owe(tx, s, session.Owed{Source: string(recovered)})
}

// adopt lets s go on from the session before it, or the one that the user named. If the prompt asks
// for more than that, it only lists them. It reports whether s now has a brief worth giving.
func (c *Chat) adopt(tx *record.Tx, s *session.Session, u *Utterance) (bool, error) {
	before, err := brief.Adoptable(tx, c.Project.Place, s)
	if u.resume != "" {
		var chosen *session.Session
		if chosen, err = session.MustFind(tx, u.resume); errors.Is(err, session.ErrUnknown) || err == nil && chosen.Subject == s.Subject {
			c.Tell("nothing changed: there is no other session %q; `holdfast sessions list` shows them.", u.resume)
			return false, nil
		}
		before = brief.Before{Sessions: []*session.Session{chosen}, Sure: true}
	}
	if err != nil {
		return false, err
	}
	pointed, err := c.pointElsewhere(tx, u, before)
	if err != nil {
		return false, err
	}
	if pointed || len(before.Sessions) == 0 { // there may still be open work, unless the session's start brought that
		return s.Informed == s.Started, nil
	}
	likeliest := before.Sessions[0]
	name, err := nameOf(tx, likeliest)
	if err != nil {
		return false, err
	}
	meant, err := brief.SpokeOf(tx, likeliest, u.recovery.Topic)
	if err != nil {
		return false, err
	}
	if before.Sure && u.recovery.Only && meant {
		_, err := memory.Inherit(tx, s, likeliest, 0)
		c.Tell("picked up %s.", name) // the brief's receipt counts what came along
		return true, err
	}
	b, err := brief.OfChoices(tx, before.Sessions)
	if err == nil && c.Event.ReachesModel {
		_, err = c.DeliverNow(tx, s, b, session.Delivery{Reason: "rivals"})
	}
	c.Tell("no earlier session was taken over. To go on from %s, say `holdfast: resume %s`.", name, likeliest.ID)
	return false, err
}

// pointElsewhere answers the question in a worktree that has no work. Another's may be about other work, so it is only named.
func (c *Chat) pointElsewhere(tx *record.Tx, u *Utterance, before brief.Before) (bool, error) {
	if u.resume != "" || u.recovery.Cue != capture.Asked || !u.recovery.Only {
		return false, nil
	}
	if len(before.Sessions) > 0 {
		if blank, err := brief.Blank(tx, before.Sessions[0]); err != nil || !blank {
			return false, err
		}
	}
	other, err := session.LatestOutside(tx, c.Project.Worktree)
	if other == nil {
		return false, err
	}
	if blank, err := brief.Blank(tx, other); err != nil || blank {
		return false, err
	}
	name, err := nameOf(tx, other)
	c.Tell("no earlier work is recorded in this worktree. To go on from %s, the latest in another, say `holdfast: resume %s`.", name, other.ID)
	return true, err
}

// nameOf is a session's title, or its id if it has none.
func nameOf(tx *record.Tx, s *session.Session) (string, error) {
	title, err := brief.Title(tx, s)
	if title == "" {
		return fmt.Sprintf("session %.8s", s.ID), err
	}
	return "“" + title + "”", err
}

// takeBack brings s up to date if its work has since gone on in another host, and reports whether it had.
func (c *Chat) takeBack(tx *record.Tx, s *session.Session) (bool, error) {
	before, err := brief.Predecessors(tx, c.Project.Place, s.ID)
	others := before.Sessions
	if err != nil || len(others) == 0 || others[0].Host == s.Host { // in one host it may be a fork, whose entries are its own
		return false, err
	}
	other := others[0]
	if related, err := s.Related(tx, other); err != nil || !related {
		return false, err
	}
	if heard, err := s.HasHeard(tx, other); err != nil || heard {
		return false, err
	}
	left, err := s.LastBusy(tx)
	if err != nil || other.Spoke < left { // they ran side by side
		return false, err
	}
	adopted, retired, err := memory.CatchUp(tx, s, other, left)
	c.Tell("the work went on in %s, session %.8s: of its rules and notes, %d came along and %d ended.", other.Host, other.ID, adopted, retired)
	return true, err
}

// onlyOpened reports whether a session has had just the prompt that was answered with a list to choose from.
func onlyOpened(s *session.Session) bool {
	return s.Turn() <= 1 && s.Compactions == 0 && s.Parent.Session == ""
}
