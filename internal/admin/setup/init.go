package setup

import (
	"fmt"
	"os"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/store"
)

// Init sets holdfast up for the project that holds dir. Run again, it changes
// only those entries of ours that are missing or out of date.
func Init(dir string, r Request) (Result, error) {
	place, err := store.FindPlace(dir)
	if err != nil {
		return Result{}, err
	}
	binary, err := binaryPath()
	if err != nil {
		return Result{}, err
	}
	scope := scopeOf(place, r.User)
	var warnings []string
	named := len(r.Hosts) > 0
	if !named {
		r.Hosts, warnings = detect(scope)
	}
	if !r.User && scope.Root == store.Real(scope.Home) {
		warnings = append(warnings, "this sets up the home folder alone; for every project, run `holdfast init --user`")
	}
	r.Hosts = slices.DeleteFunc(slices.Clone(r.Hosts), func(h host.Host) bool {
		s := h.Setup(scope)
		if r.User || !s.UserOnly {
			return false
		}
		in := survey(h, place)
		if !in.has(true) {
			warnings = append(warnings, fmt.Sprintf("%s takes hooks only from your user settings, "+
				"so nothing is recorded or restored there until you %s", s.Title, in.reinstall(true)))
		}
		return len(s.Files) == 0 || !named && !in.has(false) // half a set-up only for those who ask for it
	})
	result := newResult(r, scope)
	err = carryOut(&result, func(p *plan) error {
		p.warnings = slices.Clone(warnings)
		for _, h := range r.Hosts {
			for _, f := range h.Setup(scope).Files {
				if err := p.install(place, h, f, binary); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil || r.DryRun {
		return result, err
	}
	for _, h := range r.Hosts {
		if next := h.Setup(scope).Next; next != "" {
			result.Next = append(result.Next, next)
		}
		if pluginOf(h, place) != nil {
			result.Next = append(result.Next, "holdfast's plugin is on too. Its hooks and tools give way to these, so nothing runs twice.")
		}
	}
	if r.User {
		return result, nil
	}
	result.Store = place.Store
	if place.GitDir == "" { // nothing else tells a subfolder where the project starts
		if err := os.MkdirAll(place.Store, 0o700); err != nil {
			return result, fmt.Errorf("cannot create the store: %w; make that folder writable, or set XDG_DATA_HOME", err)
		}
	}
	return result, nil
}

// detect finds the hosts on this machine. With none, it takes the first.
func detect(scope host.Scope) (hosts []host.Host, warnings []string) {
	if hosts = slices.DeleteFunc(registry.All(), func(h host.Host) bool { return !present(h.Setup(scope)) }); len(hosts) > 0 {
		return hosts, nil
	}
	hosts = registry.All()[:1]
	return hosts, []string{fmt.Sprintf("no coding agent was found on this machine, so this is the set-up for %s", hosts[0].Setup(scope).Title)}
}

func (p *plan) install(place store.Place, h host.Host, f host.File, binary string) error {
	t := target{f, h.Name()}
	d, err := p.open(f.Path)
	if err != nil {
		return err
	}
	if err := d.install(t, binary); err != nil {
		return err
	}
	p.warnOfShift(h, t, d)
	if !f.Personal || place.GitDir == "" {
		return nil
	}
	return p.exclude(place, t, d)
}
