package admin

import (
	"errors"
	"slices"

	"github.com/holdfast/holdfast/internal/admin/workspace"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Readiness is long-term memory at a glance.
type Readiness struct {
	Workspace  string `json:"workspace"`
	Sources    int    `json:"sources"` // files, whatever their versions
	Unfinished int    `json:"unfinished_sources"`
	Imported   int    `json:"imported_sessions"`
	Waiting    int    `json:"candidates_waiting"`
	Accepted   int    `json:"candidates_accepted"` // and not promoted
	Facts      int    `json:"facts"`
	Hot        int    `json:"hot_facts"`
	Canon      int    `json:"canon"`
	Pages      int    `json:"pages"`
	Behind     int64  `json:"index_behind"` // events that the next search takes in
	IndexFault string `json:"index_fault,omitempty"`
	Hooks      Hooks  `json:"hooks,omitzero"`
}

func readinessOf(tx *record.Tx) (r Readiness, err error) {
	count := func(n int, failure error) int {
		err = errors.Join(err, failure)
		return n
	}
	w, err := workspace.Of(tx)
	r = Readiness{
		Workspace:  w.ID,
		Sources:    count(countPaths(tx, evidence.View)),
		Unfinished: count(countPaths(tx, evidence.Unfinished)),
		Imported:   count(history.Count(tx)),
		Waiting:    count(candidate.Waiting(tx)),
		Accepted:   count(candidate.View.Count(tx, string(candidate.Accepted))),
		Facts:      count(facts.View.Count(tx, string(facts.Fact))),
		Canon:      count(currentCanon(tx)),
		Pages:      count(facts.View.Count(tx, string(facts.Page))),
	}
	r.Hot = min(r.Facts, facts.HotLimit)
	return r, err
}

// currentCanon reads the items, since only they can expire and no index knows the time.
func currentCanon(tx *record.Tx) (int, error) {
	items, err := facts.InUse(tx, facts.Canon)
	return len(items), err
}

// next is the command that does most for the project now, and why.
func (status *Status) next(tx *record.Tx) (command, why string, err error) {
	switch r := status.Readiness; {
	case status.Spooled > 0:
		return "holdfast doctor", "writes are waiting", nil
	case status.Conflicts > 0:
		return "holdfast review", "some of what you kept disagrees", nil
	case r.Accepted > 0:
		accepted, err := candidate.View.In(tx, string(candidate.Accepted), 1)
		if err != nil {
			return "", "", err
		}
		return "holdfast promote " + accepted[0].Ref() + " --to " + review.PlacesFor(accepted[0])[0], "it is accepted, and not kept yet", nil
	case r.Waiting > 0:
		return "holdfast review", "nothing is kept until you accept it", nil
	case r.Unfinished > 0:
		return "holdfast sources", "shows what was cut short; ingest that again", nil
	case r.Facts+r.Canon+r.Pages > 0:
		return "holdfast context TASK", "gives what is kept about a task", nil
	case r.Imported > 0:
		return "holdfast sessions extract", "proposes what is worth keeping", nil
	case r.Sources > 0:
		return "holdfast extract SOURCE", "proposes from a document; `holdfast sources` lists them", nil
	}
	return "holdfast sessions import", "takes in this project's earlier sessions", nil
}

// Hooks says whether anything would be recorded here.
type Hooks struct {
	Hosts  []string `json:"hosts"`  // in which hooks would run
	Silent []string `json:"silent"` // the hosts that are set up and would run none, each with the cause
	Repair string   `json:"-"`      // for the last of those
}

// AddHooks completes a status with what the hosts' settings say. With no hook, that comes first,
// except in a project that is used only from the command line.
func (status *Status) AddHooks(hooks Hooks) {
	status.Hooks = hooks
	switch {
	case len(hooks.Hosts) > 0:
	case len(hooks.Silent) > 0:
		status.Next, status.Why = "holdfast doctor", "no hook would run here"
	case status.Events == 0 || len(status.Sessions) > 0 && status.Spooled == 0:
		status.Next, status.Why = "holdfast init", "nothing is recorded or restored until then"
	}
}

// countPaths counts the versions of one file once.
func countPaths(tx *record.Tx, view *record.View[evidence.Source]) (int, error) {
	places, err := view.Places(tx, record.Every())
	return len(slices.CompactFunc(places, func(a, b record.Placed) bool { return a.Scope == b.Scope })), err
}
