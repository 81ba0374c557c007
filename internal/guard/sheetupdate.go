package guard

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// How much the file keeps of sessions other than the newest. One that has dropped out comes back with its next turn or call.
const (
	sessionsKept = 64
	sessionBytes = 32 << 10
)

// Derive makes the sheet for one session from the views.
func Derive(tx *record.Tx, sessionID string) (Sheet, error) {
	c, err := sighting(tx, sessionID)
	if err != nil {
		return nil, err
	}
	text, err := tx.Excerpt(record.Changes{All: true, States: []record.Change{c}})
	if err != nil {
		return nil, err
	}
	sh := parseSheet(text).withPersonal(tx.Beside())
	return sh, sh.dropHidden(tx, sessionID)
}

// Enlist gives a session its section in the file. As any write, it also renews a file that is not current.
func Enlist(tx *record.Tx, sessionID string) error {
	c, err := sighting(tx, sessionID)
	tx.Note(c)
	return err
}

func sighting(tx *record.Tx, sessionID string) (record.Change, error) {
	c := record.Change{View: session.View.Name, New: record.Place{Name: sessionID}}
	places, err := session.View.Places(tx, record.Named(sessionID).Limit(1))
	if len(places) > 0 && sessionID != "" {
		c.Subject = places[0].Subject
	}
	return c, err
}

func (reviewed Reviewed) updateSheet(tx *record.Tx, old []byte, changes record.Changes) ([]byte, error) {
	sh, err := parseSheet(old).update(tx, changes, reviewed)
	return sh.text(), err
}

// update derives again only the sections that the changes bear on.
func (sh Sheet) update(tx *record.Tx, changes record.Changes, reviewed Reviewed) (_ Sheet, err error) {
	first := slices.IndexFunc(sh, func(s section) bool { return strings.HasPrefix(s.key, sessionPrefix) })
	if first < 0 {
		first = len(sh)
	}
	common, sessions := sh[:first], sh[first:]
	if changes.All || slices.ContainsFunc(changes.States, func(c record.Change) bool { return c.View == View.Name || c.View == work.PacketView.Name }) {
		if common, err = commonSections(tx); err != nil {
			return nil, err
		}
	}
	if common.find(project) == nil || slices.ContainsFunc(changes.States, changesProjectRules) {
		rules, err := reviewed.projectRules(tx)
		if err != nil {
			return nil, err
		}
		if common.find(project) == nil {
			common = append(slices.Clip(common), section{key: project})
		}
		common.find(project).setSaid(rules)
	}
	if sessions, err = sessions.updateSessions(tx, changes); err != nil {
		return nil, err
	}
	return slices.Concat(common, sessions), nil
}

func commonSections(tx *record.Tx) (Sheet, error) {
	sh := Sheet{{key: everyone}}
	guards, err := Attributed(tx)
	if err != nil {
		return nil, err
	}
	for _, g := range guards {
		sh[0].add(Match{Basis: ByGuard, ID: g.ID, Words: g.Reason, Ask: g.Ask, Teammate: g.Teammate}, g.Rule)
	}
	packets, err := work.Out(tx)
	for _, packet := range packets {
		for _, pattern := range packet.Forbid {
			key := ofWorktree(packet.Worktree)
			if sh.find(key) == nil {
				sh = append(sh, section{key: key})
			}
			m := Match{Basis: ByPacket, ID: packet.ID, Words: pattern}
			if packet.Opened.Teammate == "" && packet.Worktree != store.MainWorktree {
				m.Opened = packet.Opened.Time
			}
			sh.find(key).add(m, forbid.Rule{Path: pattern})
		}
	}
	return sh, err
}

// updateSessions keeps the newest first.
func (sh Sheet) updateSessions(tx *record.Tx, changes record.Changes) (Sheet, error) {
	if changes.All { // the record may have come to know these
		sh = slices.DeleteFunc(sh, func(s section) bool { return s.subject == "" })
	}
	var joined []string
	for _, c := range changes.States {
		if c.View != session.View.Name {
			continue
		}
		if key := ofSession(c.New.Name); sh.find(key) == nil || sh.find(key).subject != c.Subject {
			sh = slices.DeleteFunc(sh, func(s section) bool { return s.key == key })
			sh, joined = slices.Insert(sh, 0, section{key: key, subject: c.Subject}), append(joined, key)
		}
	}
	size := 0
	for i := range sh {
		s := &sh[i]
		if s.subject != "" && (changes.All || slices.Contains(joined, s.key) || slices.ContainsFunc(changes.States, s.outdatedBy)) {
			rules, err := entryRules(tx, s.subject)
			if err != nil {
				return nil, err
			}
			s.setSaid(rules)
		}
		if size += len(s.lines); i > 0 && size > sessionBytes+len(sh[0].lines) || i == sessionsKept {
			return sh[:i], nil
		}
	}
	return sh, nil
}
