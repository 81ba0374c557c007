package guard

import (
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Basis says what stops a call.
type Basis string

// The bases. The last two are reminders.
const (
	ByGuard  Basis = "guard"
	ByEntry  Basis = "entry"  // the user forbade it in this session
	ByPacket Basis = "packet" // open work forbids the path
)

// Match is one rule that a call goes against.
type Match struct {
	Basis Basis  `json:"basis"`
	ID    string `json:"id"`
	Key   string `json:"key,omitempty"` // of an entry
	Words string `json:"words"`
	Why   string `json:"why"`

	Teammate string `json:"teammate,omitempty"` // who set the guard, if not this user
}

// Judge returns the guards that a call goes against, or failing those, the reminders.
func Judge(tx *record.Tx, worktree, sessionID string, action *forbid.Action) (matches []Match, err error) {
	try := func(m Match, rules ...forbid.Rule) {
		judge := action.Breaks
		if m.Basis == ByEntry {
			judge = action.BreaksSaid
		}
		for _, rule := range rules {
			if why, breaks := judge(rule); breaks {
				m.Why = why
				matches = append(matches, m)
				return
			}
		}
	}
	guards, err := Active(tx)
	for _, g := range guards {
		try(Match{Basis: ByGuard, ID: g.ID, Words: g.Reason}, g.Rule)
		if last := len(matches) - 1; err == nil && last >= 0 && matches[last].ID == g.ID { // only then, since each tool call pays
			err = g.attribute(tx)
			matches[last].Teammate = g.Teammate
		}
	}
	if err != nil || len(matches) > 0 {
		return matches, err
	}
	entries, err := memory.Banning(tx, sessionID)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		try(Match{Basis: ByEntry, ID: e.ID, Key: e.Key, Words: e.Value}, e.Bans...)
	}
	packets, err := work.Unreturned(tx, worktree)
	for _, packet := range packets {
		for _, pattern := range packet.Forbid {
			try(Match{Basis: ByPacket, ID: packet.ID, Words: pattern}, forbid.Rule{Path: pattern})
		}
	}
	return matches, err
}

// Decision is what would become of a call.
type Decision string

// The decisions.
const (
	Allow  Decision = "allow"
	Remind Decision = "remind"
	Deny   Decision = "deny"
)

// Verdict is what `guard test` explains.
type Verdict struct {
	Decision Decision `json:"verdict"`
	Stopped  bool     `json:"stopped"`
	Matches  []Match  `json:"matches"`
	Saw      []string `json:"saw"`
}

// Test judges a call without making or recording it.
func Test(p *store.Project, sessionID string, call forbid.Call) (v Verdict, err error) {
	action := forbid.Read(call)
	err = p.Record.Read(func(tx *record.Tx) error {
		v.Matches, err = Judge(tx, p.Worktree, sessionID, action)
		return err
	})
	v.Matches, v.Saw, v.Stopped = append([]Match{}, v.Matches...), append([]string{}, action.Describe()...), len(v.Matches) > 0
	switch {
	case !v.Stopped:
		v.Decision = Allow
	case v.Matches[0].Basis == ByGuard:
		v.Decision = Deny
	default:
		v.Decision = Remind
	}
	return v, err
}
