package guard

import (
	"bytes"
	"encoding/json"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// personal is the key of the section with the personal rules. No project's file has it: it is read from the personal store's own.
const personal = "personal"

// withPersonal adds the last that is known of a personal store, which may be nil. It opens no database.
func (sh Sheet) withPersonal(theirs *record.Store) Sheet {
	if theirs == nil {
		return sh
	}
	text, _ := theirs.ReadExcerpt()
	if rules := parseSheet(text).find(project); rules != nil && len(rules.lines) > 0 {
		return append(sh, section{key: personal, lines: rules.lines})
	}
	return sh
}

// dropHidden takes out the personal rules that give way to an entry of the project or the session.
func (sh Sheet) dropHidden(tx *record.Tx, sessionID string) error {
	rules := sh.find(personal)
	if rules == nil {
		return nil
	}
	hidden, err := hiddenRules(tx, sessionID)
	if err != nil {
		return err
	}
	var kept []byte
	for line := range bytes.Lines(rules.lines) {
		var m Match
		_, match, _ := bytes.Cut(line, []byte("\t"))
		if _ = json.Unmarshal(match, &m); !hidden[m.ID] { // the file has a checksum
			kept = append(kept, line...)
		}
	}
	rules.lines = kept
	return nil
}

func hiddenRules(tx *record.Tx, sessionID string) (map[string]bool, error) {
	s, err := session.Find(tx, sessionID)
	if err != nil {
		return nil, err
	}
	return memory.GivingWay(tx, s)
}

// personalRules lists those that stop calls in a session.
func personalRules(tx *record.Tx, sessionID string) (rules []Said, err error) {
	entries, _ := memory.Personal(tx) // `list` tells of a fault
	hidden, err := hiddenRules(tx, sessionID)
	for _, e := range entries {
		if bans := e.Bans(); err == nil && len(bans) > 0 && !hidden[e.ID] {
			rules = append(rules, Said{Basis: ByEntry, ID: e.ID, Key: e.Key, Words: e.Value, Personal: true, Stops: bans})
		}
	}
	return rules, err
}
