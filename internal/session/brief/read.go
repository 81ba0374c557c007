package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Said is a turn in full, as the JSON output gives it.
type Said struct {
	ID       string        `json:"id"`
	Turn     int           `json:"turn"`
	State    session.State `json:"state"`
	Text     string        `json:"text"`
	Question string        `json:"question,omitempty"`
	Time     string        `json:"time"`

	turn *session.Turn
}

// Wanted names turns as a brief does: by an event's id, a number such as t4, or a range such as t4-t9.
type Wanted struct {
	event       record.Ref
	first, last int
	skip        int // bytes that an earlier answer gave
	name        string
}

// ParseWanted reports whether a name is that of turns.
func ParseWanted(name string) (w Wanted, ok bool) {
	name, skip, _ := strings.Cut(strings.Trim(name, " []`"), "+")
	w.name = name
	w.skip, _ = strconv.Atoi(skip)
	if w.event, ok = record.ParseID(name); ok {
		return w, true
	}
	from, to, _ := strings.Cut(name, "-")
	w.first, ok = session.ParseTurn(from)
	last, lastOK := session.ParseTurn("t" + strings.TrimPrefix(cmp.Or(to, from), "t"))
	w.last = last
	return w, ok && lastOK
}

// ReadTurns gives turns whole. Numbers count in the named session, or in this worktree's latest.
func ReadTurns(p *store.Project, sessionID string, w Wanted) (said []Said, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		sessions, err := w.sessions(tx, p.Worktree, sessionID)
		for i := 0; err == nil && len(said) == 0 && i < len(sessions); i++ {
			said, err = w.read(tx, sessions[i])
		}
		return err
	})
	if err == nil && len(said) == 0 {
		err = fmt.Errorf("%w is called %q; `holdfast resume` lists a session's turns, and `holdfast log` its other events", memory.ErrNoTurn, w.name)
	}
	return said, err
}

// sessions lists where to look. The caller's goes first, since it may have withdrawn words that it inherited.
func (w Wanted) sessions(tx *record.Tx, worktree, id string) ([]*session.Session, error) {
	own, err := session.Choose(tx, worktree, id)
	if err != nil && w.event.Seq == 0 {
		return nil, err
	}
	var its *session.Session
	e, found, err := tx.Event(w.event)
	if found {
		its, err = session.View.Get(tx, e.Subject)
	}
	return slices.DeleteFunc([]*session.Session{own, its}, func(s *session.Session) bool { return s == nil }), err
}

func (w Wanted) read(tx *record.Tx, s *session.Session) (said []Said, err error) {
	c, err := s.WholeConversation(tx)
	if err != nil {
		return nil, err
	}
	c.Turns = slices.DeleteFunc(c.Turns, func(t *session.Turn) bool {
		wanted := t.Event == w.name || w.event.Seq == 0 && w.first <= t.Number && t.Number <= w.last
		return !wanted || t.Empty() && !t.Removed
	})
	err = memory.Withdraw(tx, s, &c)
	for _, t := range c.Turns {
		said = append(said, Said{t.Event, t.Number, t.State, cmp.Or(t.Text(), memory.RemovedMarker), t.Question, t.Time.RFC3339(), t})
	}
	return said, err
}

// pageSize, in bytes, stays under the hosts' limits on a tool's result.
const pageSize = 40_000

// ForModel shows turns as a brief does, with nothing shortened. What is longer than a page ends with the key of the next.
func (w Wanted) ForModel(said []Said) string {
	whole := strings.Join(prose.Names(said, func(s Said) string {
		return turn{Turn: s.turn}.lines(detail{wholePaste: Unlimited, answered: roomy.answered}, Unlimited)
	}), "\n")
	rest := prose.Tail(whole, max(len(whole)-max(w.skip, 0), 0))
	page := prose.Head(rest, pageSize)
	if i := strings.LastIndexByte(page, '\n'); len(page) < len(rest) && i > pageSize/2 {
		page = page[:i]
	}
	answer := Voice + "what the user typed and pasted, word for word.\n"
	if w.skip > 0 && !strings.HasPrefix(page, "\n") {
		answer += continuation
	}
	answer += strings.TrimPrefix(page, "\n")
	if len(page) < len(rest) {
		answer += fmt.Sprintf("\nThere is more under the key %s+%d.", w.name, len(whole)-len(rest)+len(page))
	}
	return answer
}
