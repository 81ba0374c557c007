package setup

import (
	"fmt"
	"os"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/project"
)

// Init sets holdfast up for the project that holds dir. Run again, it changes
// only those entries of ours that are missing or out of date.
func Init(dir string, r Request) (Result, error) {
	place, err := project.Find(dir)
	if err != nil {
		return Result{}, err
	}
	binary, err := binaryPath()
	if err != nil {
		return Result{}, err
	}
	scope := scopeOf(place, r.User)
	var warnings []string
	if len(r.Hosts) == 0 {
		r.Hosts, warnings = detect(scope)
	}
	if !r.User && scope.Root == project.Real(scope.Home) {
		warnings = append(warnings, "this sets up the home folder alone; for every project, run `holdfast init --user`")
	}
	result := newResult(r, scope)
	err = carryOut(&result, func(p *plan) error {
		p.warnings = slices.Clone(warnings)
		for _, h := range r.Hosts {
			for _, f := range h.Setup(scope).Files {
				if err := p.install(place, f, h.Name(), binary); err != nil {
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
		result.Next = append(result.Next, h.Setup(scope).Next)
	}
	if r.User {
		return result, nil
	}
	if result.Store = place.Store; place.GitDir == "" { // nothing else tells a subfolder where the project starts
		if err := os.MkdirAll(place.Store, 0o700); err != nil {
			return result, fmt.Errorf("cannot create the store: %w; make that folder writable, or set XDG_DATA_HOME", err)
		}
	}
	return result, nil
}

// detect finds the hosts on this machine. With none, it takes the first.
func detect(scope host.Scope) (hosts []host.Installer, warnings []string) {
	if hosts = slices.DeleteFunc(orAll(nil), func(h host.Installer) bool { return !present(h.Setup(scope)) }); len(hosts) > 0 {
		return hosts, nil
	}
	hosts = orAll(nil)[:1]
	return hosts, []string{fmt.Sprintf("no coding agent was found on this machine, so this is the set-up for %s", hosts[0].Setup(scope).Title)}
}

func (p *plan) install(place project.Place, f host.File, hostName, binary string) error {
	d, err := p.open(f.Path)
	if err != nil {
		return err
	}
	if err := d.install(f, hostName, binary); err != nil || !f.Personal || place.GitDir == "" {
		return err
	}
	return p.exclude(place, f.Path)
}
