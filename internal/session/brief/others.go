package brief

import (
	"fmt"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	lastSessionLead = "Last session in this worktree: "

	// A new session gets a few short threads; the notes have them all.
	threadsShown = 5
	threadLimit  = 400
)

func (b *Brief) addLastSession(tx *record.Tx, s *session.Session) error {
	line, err := describe(tx, s)
	b.add([]item{{section: lastSession, text: lastSessionLead + line + ". work_resume gives its brief."}})
	return err
}

func describe(tx *record.Tx, s *session.Session) (string, error) {
	title, _, err := titles(tx, s)
	line := prose.Count(s.Turn(), "turn")
	if title != "" {
		line = Quote(title) + ", " + line
	}
	if s.Host != "" {
		line += " in " + inline(s.Host)
	}
	if s.Folder != "" {
		line += ", started in " + inline(s.Folder)
	}
	return line + ", until " + prose.Minute(max(s.Spoke, s.Started).Wall()), err
}

// OfChoices lists the sessions that the user may mean to go on from.
func OfChoices(tx *record.Tx, sessions []*session.Session) (*Brief, error) {
	b := &Brief{opening: "no earlier session was taken over, since it is not plain which is meant, if any. " +
		"work_resume reads one; the user can take one over with `holdfast: resume ID`."}
	for i, s := range sessions {
		line, err := describe(tx, s)
		if err != nil {
			return nil, err
		}
		b.add([]item{{section: lastSession, order: i, text: "- session " + inline(s.ID) + ": " + line}})
	}
	return b, nil
}

func (b *Brief) addThreads(tx *record.Tx, worktree string, s *session.Session) error {
	open, err := memory.Threads(tx, worktree, s)
	for i, e := range open[:min(len(open), threadsShown)] {
		line := fmt.Sprintf("- earlier todo [%s] (%s) ", inline(e.Key), e.Author)
		if len(e.Value) <= threadLimit {
			line += Quote(e.Value)
		} else {
			line += "is long; `holdfast notes` has it"
		}
		b.add([]item{{section: threads, order: -i, text: line}})
	}
	b.dropped += max(len(open)-threadsShown, 0)
	return err
}
