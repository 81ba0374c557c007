package history

import (
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Filter narrows a list of sessions. Unlike a search it ranks nothing, and leaves out none that fits.
type Filter struct {
	Words         string    // each is in a prompt of the session, in any case; or they start its id
	Since, Before time.Time // when it was last active
}

func (f Filter) passes(tx *record.Tx, c Conversation, l Listed) (bool, error) {
	if l.Active.Before(f.Since) || !f.Before.IsZero() && !l.Active.Before(f.Before) {
		return false, nil
	}
	missing := strings.Fields(strings.ToLower(f.Words))
	if len(missing) == 0 || strings.HasPrefix(c.ID, strings.TrimSpace(f.Words)) && len(f.Words) >= shortestID {
		return true, nil
	}
	said := record.Filter{Kinds: []record.Kind{session.KindPrompt, KindTurn}}
	if c.FromImport() {
		said.Subject = c.Imported.Subject
	} else {
		said.Subject = c.Hooked.Subject
	}
	events, err := tx.Events(said)
	for _, e := range events {
		if e.Author == record.Agent {
			continue
		}
		var body struct{ Text string }
		if err := e.Decode(&body); err != nil {
			return false, err
		}
		text := strings.ToLower(body.Text)
		if missing = slices.DeleteFunc(missing, func(word string) bool { return strings.Contains(text, word) }); len(missing) == 0 {
			return true, nil
		}
	}
	return false, err
}

// shortestID keeps "add" and "feed" from being taken for the start of an id.
const shortestID = 6
