package guard

import (
	"cmp"
	"runtime"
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
	Ask   bool   `json:"ask,omitempty"` // the guard leaves the call to the person

	Teammate string `json:"teammate,omitempty"` // who set the guard, if not this user
	Personal bool   `json:"personal,omitempty"` // the rule holds in all the user's projects

	Momentary bool `json:"momentary,omitempty"` // some of the rule ends when the user next speaks

	Opened record.Time `json:"opened,omitempty"` // of this user's packet in a linked worktree
}

// Name is what a person calls the rule in `holdfast: allow`.
func (m Match) Name() string { return cmp.Or(m.Key, m.ID) }

// Judge returns the guards that a call goes against, and then the reminders of whatever else it does.
func (sh Sheet) Judge(place store.Place, sessionID string, action *forbid.Action) []Match {
	guards := sh.find(everyone).matches(action.Breaks)
	// An older packet is of a removed worktree that had this name.
	packets := slices.DeleteFunc(sh.find(ofWorktree(place.Worktree)).matches(action.BreaksHere), func(m Match) bool {
		return m.Opened != 0 && m.Opened.Wall().Before(place.Born())
	})
	reminders := slices.Concat(sh.find(ofSession(sessionID)).matches(action.BreaksSaid), sh.find(project).matches(action.BreaksSaid),
		sh.find(personal).matches(action.BreaksSaid), packets)
	return append(guards, only(reminders, func(m Match) bool {
		return !slices.ContainsFunc(guards, func(g Match) bool { return g.Why == m.Why })
	})...)
}

// Decision is what would become of a call.
type Decision string

// The decisions.
const (
	Pass   Decision = "allow"
	Ask    Decision = "ask"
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
		if len(v.Matches) == 0 && runtime.GOOS == "windows" { // there an agent may have either shell
			call.PowerShell = true
			action = forbid.Read(call)
			v.Matches = sheet.Judge(p.Place, sessionID, action)
		}
		return err
	})
	ruling := Decide(v.Matches, true)
	v.Decision, v.Stopped = ruling.Decision, ruling.Decision != Pass
	v.Matches, v.Saw = append([]Match{}, ruling.Matches...), append([]string{}, action.Describe()...)
	return v, err
}
