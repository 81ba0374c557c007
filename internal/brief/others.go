package brief

import (
	"fmt"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/text"
)

const (
	lastSessionLead = "Last session in this worktree: "

	// A new session gets a few short threads; the notes have them all.
	threadsShown = 5
	threadLimit  = 400
)

// addLastSession quotes a request only from a session that has ended.
func (b *Brief) addLastSession(tx *record.Tx, s *session.Session) error {
	line := lastSessionLead + describe(s)
	if s.Ended {
		asked, err := lastAsked(tx, s)
		if err != nil {
			return err
		}
		line += asked
	}
	b.add([]item{{section: lastSession, text: line + ". work_resume gives its brief."}})
	return nil
}

func describe(s *session.Session) string {
	line := text.Count(s.Turn(), "turn")
	if s.Host != "" {
		line += " in " + inline(s.Host)
	}
	return line + ", until " + text.Minute(max(s.Spoke, s.Started).Wall())
}

// OfRivals lists sessions that ran at the same time, for the user to choose from.
func OfRivals(tx *record.Tx, rivals []*session.Session) (*Brief, error) {
	b := &Brief{opening: fmt.Sprintf("%d sessions ran here at the same time, so none was taken over. "+
		"work_resume reads one; the user can take one over with `holdfast: resume ID`.", len(rivals))}
	for i, s := range rivals {
		line := fmt.Sprintf("- session %s: %s", inline(s.ID), describe(s))
		asked, err := lastAsked(tx, s)
		if err != nil {
			return nil, err
		}
		b.add([]item{{section: lastSession, order: i, text: line + asked}})
	}
	return b, nil
}

// lastAsked is a preview of a session's request without its rules, which were meant for that session alone.
func lastAsked(tx *record.Tx, s *session.Session) (string, error) {
	entries, err := memory.InForce(tx, s)
	if err != nil {
		return "", err
	}
	w, err := readWords(tx, s, entries)
	if err != nil {
		return "", err
	}
	if asked, _ := w.current(); asked != nil {
		if said := w.spoken(asked, swaps(asked.Held, gapMarker)...); hasWords(said) {
			return "; the user last asked " + Quote(text.Line(strings.TrimLeft(strings.TrimPrefix(said, gapMarker), ".,; "), 120)), nil
		}
	}
	return "", nil
}

func (b *Brief) addThreads(tx *record.Tx, worktree string, s *session.Session) error {
	yesterday := record.Time(text.Midnight(time.Now(), -1).UnixMicro())
	open, err := memory.Threads(tx, worktree, s, yesterday)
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
