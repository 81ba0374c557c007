package admin

import (
	"errors"
	"fmt"
	"os"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// personalCandidate finds the version of a personal rule that a key, an id or an ID@VERSION names. Without one it is empty.
func personalCandidate(mine *store.Project, name string) (ref string, err error) {
	err = mine.Record.Read(func(tx *record.Tx) error {
		c, unknown := candidate.Exact(tx, name)
		if unknown != nil {
			rules, err := memory.InForce(tx, nil)
			for _, rule := range rules {
				if rule.Key == name || rule.ID == name {
					c, err = candidate.Known(tx, rule.Value)
				}
			}
			if c == nil {
				return err
			}
		}
		ref = c.Ref()
		return nil
	})
	return ref, err
}

// meansPersonal reports whether a promotion is of a personal rule: it was asked for so, or the project has nothing of that name.
func meansPersonal(p *store.Project, name string) bool {
	if !p.HasPersonal() {
		return false
	}
	if _, err := review.Get(p, name); err == nil {
		return false
	}
	ref, _ := personalCandidate(p.Personal(), name) // the project's own error stands
	return ref != ""
}

// promotePersonal puts a personal rule in the files that the hosts load in every project, or takes it out.
func promotePersonal(mine *store.Project, request review.Promotion) (op store.Operation, err error) {
	ref, err := personalCandidate(mine, request.Ref)
	switch {
	case err != nil:
		return op, err
	case ref == "":
		return op, fmt.Errorf("no personal rule is called %q; `holdfast list --user` shows them", request.Ref)
	case request.Undo:
		op = review.Demote(mine, ref)
	case request.To != review.ToInstructions:
		return op, errors.New("every session gets a personal rule already; it can only go --to instructions")
	default:
		if request.Ref, request.Hosts = ref, userHosts(); len(request.Files) == 0 {
			request.Files = dream.Targets(request.Hosts)
		}
		if len(request.Files) == 0 {
			return op, errors.New("none of your hosts is known to load a file in every project; name one with --file")
		}
		op = review.Promote(mine, request)
	}
	op.On = mine
	return op, nil
}

// userHosts is the hosts that this person has run, each with only the file that it loads in every project.
func userHosts() (hosts []dream.Host) {
	for _, h := range registry.All() {
		setup := h.Setup(host.Scope{Root: store.Home(), Worktree: store.Home(), Home: store.Home()})
		choices := setup.Instructions.User
		if _, err := os.Stat(setup.ConfigDir); err == nil && len(choices) > 0 {
			hosts = append(hosts, dream.Host{Name: setup.Title, InstructionFiles: host.InstructionFiles{Choices: choices, New: choices[len(choices)-1]}})
		}
	}
	return hosts
}
