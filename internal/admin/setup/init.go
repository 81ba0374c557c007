package setup

import (
	"errors"
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// Init sets holdfast up for the project that holds dir. Run again, it changes
// only those entries of ours that are missing or out of date.
func Init(dir string, r Request) (Result, error) {
	place, err := store.FindLaunch(dir)
	if err != nil {
		return Result{}, err
	}
	binary, err := binaryPath()
	if err != nil {
		return Result{}, err
	}
	if !r.DryRun && !r.User {
		_ = place.Move() // or else a later command does
		place.Hold()
	}
	scope := scopeOf(place, r.User)
	var warnings []string
	if len(r.Hosts) == 0 {
		r.Hosts, warnings = detect(scope)
	}
	if !r.User && scope.Root == store.Real(scope.Home) {
		warnings = append(warnings, "this sets up the home folder alone; for every project, run `holdfast init --user`")
	}
	result := newResult(r, scope)
	err = carryOut(&result, func(p *plan) error {
		p.warnings = slices.Clone(warnings)
		for _, h := range r.Hosts {
			if err := p.setUp(place, h, r, binary); err != nil {
				return err
			}
		}
		return nil
	})
	if errors.Is(err, disk.ErrUnwritable) && !r.Project { // as where a package manager owns the user's settings
		err = fmt.Errorf("%w; `holdfast init --project` puts the hooks in the project instead", err)
	}
	if err != nil || r.DryRun {
		return result, err
	}
	for _, h := range r.Hosts {
		if next := h.Setup(scope).Next; next != "" {
			result.Next = append(result.Next, next)
		}
		for _, f := range survey(h, place).findings() {
			if f.Broken {
				result.Warnings = append(result.Warnings, f.Detail+"; "+f.Repair)
			}
		}
		if pluginOf(h, place) != nil {
			result.Next = append(result.Next, "holdfast's plugin is on too. Its hooks and tools give way to these, so nothing runs twice.")
		}
	}
	if r.User {
		return result, nil
	}
	result.Store = place.Store
	if !r.Project || place.GitDir == "" { // the switch must follow a move, and outside git nothing else marks the project's top
		if err := place.Claim(); err != nil {
			return result, fmt.Errorf("cannot create the store: %w; make that folder writable, or set XDG_DATA_HOME", err)
		}
		if news := place.TakeNews(); news != "" {
			result.Warnings = append(result.Warnings, news)
		}
	}
	return result, nil
}

func (p *plan) setUp(place store.Place, h host.Host, r Request, binary string) error {
	project := scopeOf(place, false)
	switch {
	case r.User:
		return p.install(place, h, targets(h, scopeOf(place, true)), binary)
	case r.Project && h.Setup(project).UserOnly:
		p.warn(fmt.Sprintf("%s takes hooks only from your user settings, and gets none from --project; `holdfast init --host %s` adds them",
			h.Setup(project).Title, h.Name()))
		fallthrough
	case r.Project:
		return p.install(place, h, targets(h, project), binary)
	}
	user := optInScope(place)
	user.OptIn = !everywhere(h, place) // or the other projects would go silent
	if err := errors.Join(p.install(place, h, targets(h, user), binary), p.switchOn(place, h)); err != nil {
		return err
	}
	// Hooks in a dev container's home go with it, so there the project keeps its own too.
	if used, inside := place.InContainer(); inside {
		return p.install(place, h, targets(h, project), binary)
	} else if used {
		return nil
	}
	return p.retire(place, h)
}

// retire takes out the project's own hooks, in every worktree, now that the user's do their work.
// Those that git tracks are the team's, and stay.
func (p *plan) retire(place store.Place, h host.Host) error {
	approving, asks := h.(host.Approving)
	for _, tree := range append(place.OtherWorktrees(), place) {
		for _, t := range projectOnly(h, tree) {
			found, _, _ := t.look() // what cannot be read is for doctor to name
			switch {
			case !found.any() && t.Block == "":
			case t.Personal && tree.GitDir != "" && gitAgrees(checkoutOf(tree, t.Path), "ls-files", "--error-unmatch", "--", t.Path):
			case asks && t.Generate == nil && !p.approved(h, approving, place):
				p.warn(fmt.Sprintf("the project's own hooks stay until you have approved the new ones in %s; "+
					"then `holdfast init` takes them out. Nothing runs twice meanwhile", h.Setup(host.Scope{}).Title))
			default:
				if err := p.remove(tree, h, t); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// approved reports whether the user's hooks will run after this plan. A change revokes a hook's approval.
func (p *plan) approved(h host.Host, approving host.Approving, place store.Place) bool {
	for _, t := range targets(h, scopeOf(place, true)) {
		if d, err := p.open(t.Path); len(t.Hooks) > 0 && (err != nil || d.Needed()) {
			return false
		}
	}
	return approving.Approved(scopeOf(place, true))
}

// projectOnly lists the project's files, less those that the user's hooks need.
func projectOnly(h host.Host, place store.Place) []target {
	user := targets(h, optInScope(place))
	return slices.DeleteFunc(targets(h, scopeOf(place, false)), func(t target) bool { return slices.ContainsFunc(user, t.same) })
}

// detect finds the hosts on this machine. With none, it takes the first.
func detect(scope host.Scope) (hosts []host.Host, warnings []string) {
	if hosts = slices.DeleteFunc(registry.All(), func(h host.Host) bool { return !present(h.Setup(scope)) }); len(hosts) > 0 {
		return hosts, nil
	}
	hosts = registry.All()[:1]
	return hosts, []string{fmt.Sprintf("no coding agent was found on this machine, so this is the set-up for %s", hosts[0].Setup(scope).Title)}
}

func (p *plan) install(place store.Place, h host.Host, files []target, binary string) error {
	for _, t := range files {
		d, err := p.open(t.Path)
		if err != nil {
			return err
		}
		if err := d.install(t, binary); err != nil {
			return err
		}
		p.warnOfShift(h, t, d)
		if t.Personal && place.GitDir != "" {
			if err := p.exclude(place, t, d); err != nil {
				return err
			}
		}
	}
	return nil
}
