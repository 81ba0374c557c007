package guard

import (
	"bytes"
	"slices"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Said is a rule in a person's words that stops calls, with no guard set for it.
type Said struct {
	Basis    Basis        `json:"basis"`
	ID       string       `json:"id"`
	Key      string       `json:"key,omitempty"`
	Words    string       `json:"words"`
	Teammate string       `json:"teammate,omitempty"`
	Session  string       `json:"session,omitempty"` // empty for the project's
	Personal bool         `json:"personal,omitempty"`
	Stops    []forbid.Ban `json:"stops"`
}

// Reviewed lists the rules that a person has kept through review, which is a layer above this one.
type Reviewed func(*record.Tx) ([]Said, error)

// projectRules lists the rules that stop calls in every session, each wording once.
func (reviewed Reviewed) projectRules(tx *record.Tx) ([]Said, error) {
	rules, err := entryRules(tx, "")
	if err != nil {
		return nil, err
	}
	kept, err := reviewed(tx)
	seen := map[string]bool{}
	return slices.DeleteFunc(append(rules, kept...), func(r Said) bool {
		known := seen[r.Words]
		seen[r.Words] = true
		return known
	}), err
}

// entryRules lists the rules of one session, given by its subject, or with none of the project.
func entryRules(tx *record.Tx, subject string) (rules []Said, err error) {
	entries, err := memory.Banning(tx, subject)
	for _, e := range entries {
		bans, err := e.BansNow(tx)
		if err != nil {
			return nil, err
		}
		if len(bans) > 0 {
			rules = append(rules, Said{Basis: ByEntry, ID: e.ID, Key: e.Key, Words: e.Value, Teammate: e.Teammate, Personal: e.Personal, Stops: bans})
		}
	}
	return rules, err
}

// ListSaid lists the personal and the project's rules that stop calls, and then those of a session, or with none of this worktree's latest.
func ListSaid(p *store.Project, reviewed Reviewed, sessionID string) (rules []Said, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		if rules, err = reviewed.projectRules(tx); err != nil {
			return err
		}
		everywhere, err := personalRules(tx, sessionID)
		if rules = append(everywhere, rules...); err != nil {
			return err
		}
		s, err := session.Find(tx, sessionID)
		if sessionID == "" {
			s, err = session.Latest(tx, p.Worktree)
		}
		if s == nil {
			return err
		}
		own, err := entryRules(tx, s.Subject)
		for _, r := range own {
			r.Session = s.ID
			rules = append(rules, r)
		}
		return err
	})
	return append([]Said{}, rules...), err
}

// changesProjectRules reports whether a change bears on [Reviewed.projectRules].
func changesProjectRules(c record.Change) bool {
	if c.View == memory.View.Name {
		return memory.ChangesBans(c, "")
	}
	return (c.Old.Flags|c.New.Flags)&record.HasBans != 0
}

// outdatedBy reports whether a change bears on a session's section. A ban for the moment ends with the session's next prompt.
func (s *section) outdatedBy(c record.Change) bool {
	if c.View == session.View.Name {
		return c.Subject == s.subject && bytes.Contains(s.lines, []byte(`"momentary":true`))
	}
	return memory.ChangesBans(c, s.subject)
}

func (s *section) setSaid(rules []Said) {
	s.lines = nil
	for _, r := range rules {
		m := Match{Basis: r.Basis, ID: r.ID, Key: r.Key, Words: r.Words, Teammate: r.Teammate, Personal: r.Personal}
		var forbidden []forbid.Rule
		for _, b := range r.Stops {
			b.Ask = false // only a guard opens a dialog
			forbidden, m.Momentary = append(forbidden, b.Rule), m.Momentary || b.Momentary
		}
		s.add(m, forbidden...)
	}
}
