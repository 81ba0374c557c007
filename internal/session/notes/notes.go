package notes

import (
	"errors"
	"time"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/mirror"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Page is a view, and the file that mirrors it.
type Page struct {
	Path string `json:"path"` // within the worktree
	Text string `json:"text"`

	view string // without what was taken in from the file
}

func render(p *store.Project, path string, view func(*record.Tx) (string, error)) (page Page, err error) {
	page.Path = path
	err = p.Record.Read(func(tx *record.Tx) error {
		if page.view, err = view(tx); err != nil {
			return err
		}
		taken, err := mirror.ByHand(tx, p.Place, path)
		page.Text = mirror.Compose(page.view, taken)
		return err
	})
	return page, err
}

// State is the state of a session, by default this worktree's latest.
func State(p *store.Project, sessionID string) (Page, error) {
	return render(p, mirror.StateFile, func(tx *record.Tx) (string, error) {
		s, err := session.Choose(tx, p.Worktree, sessionID)
		if err != nil {
			return "", err
		}
		return stateView(tx, p, s)
	})
}

// Day is the notes of one local day in this worktree.
func Day(p *store.Project, date time.Time) (Page, error) {
	return render(p, mirror.NotesFile(date), func(tx *record.Tx) (string, error) { return dayView(tx, p, date) })
}

// Write brings the state's file and today's notes up to date, and returns them.
func Write(p *store.Project, sessionID string) (state, today Page, err error) {
	if state, err = State(p, sessionID); err != nil {
		return state, today, err
	}
	if today, err = Day(p, p.Record.Now()); err != nil {
		return state, today, err
	}
	var stateErr, todayErr error
	state.Text, stateErr = mirror.Write(p, state.Path, state.view)
	today.Text, todayErr = mirror.Write(p, today.Path, today.view)
	return state, today, errors.Join(stateErr, todayErr)
}
