package guard

import (
	"slices"

	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Basis says what stops a call.
type Basis string

// The bases. All but the first are reminders.
const (
	ByGuard  Basis = "guard"
	ByEntry  Basis = "entry"  // the user forbade it in this session, or for the project
	ByKept   Basis = "kept"   // a fact or a promoted rule forbids it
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

	Momentary bool `json:"momentary,omitempty"` // some of the rule ends when the user next speaks

	Opened record.Time `json:"opened,omitempty"` // of this user's packet in a linked worktree
}

// Judge returns the guards that a call goes against, or failing those, the reminders.
func (sh Sheet) Judge(place store.Place, sessionID string, action *forbid.Action) []Match {
	if matches := sh.find(everyone).matches(action.Breaks); len(matches) > 0 {
		return matches
	}
	// An older packet is of a removed worktree that had this name.
	packets := slices.DeleteFunc(sh.find(ofWorktree(place.Worktree)).matches(action.BreaksHere), func(m Match) bool {
		return m.Opened != 0 && m.Opened.Wall().Before(place.Born())
	})
	return slices.Concat(sh.find(ofSession(sessionID)).matches(action.BreaksSaid), sh.find(project).matches(action.BreaksSaid), packets)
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
		sheet, err := Derive(tx, sessionID)
		v.Matches = sheet.Judge(p.Place, sessionID, action)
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
