package setup

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

// Uninstall removes what [Init] added in one scope, and nothing else. The record stays.
func Uninstall(dir string, r Request) (Result, error) {
	place, err := store.FindPlace(dir)
	if err != nil {
		return Result{}, err
	}
	r.Hosts = orAll(r.Hosts)
	result := newResult(r, scopeOf(place, r.User))
	err = carryOut(&result, func(p *plan) error {
		for _, h := range r.Hosts {
			if err := p.takeDown(place, h, r); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return result, err
	}
	if !place.Empty() {
		result.Store = place.Store
	} else if !r.DryRun && !r.User {
		place.Unclaim()
	}
	for _, h := range r.Hosts {
		result.Warnings = append(result.Warnings, remaining(h, place, r)...)
	}
	return result, nil
}

// takeDown leaves opt-in hooks in the user's settings for as long as a project is switched on.
func (p *plan) takeDown(place store.Place, h host.Host, r Request) error {
	on, everywhere := p.switches(place, h), everywhere(h, place)
	if !r.User {
		if err := p.removeProject(place, h); err != nil {
			return err
		}
		for _, file := range on {
			if r.All || file == place.SwitchFile(h.Name()) {
				if err := p.switchOff(file); err != nil {
					return err
				}
			}
		}
		on = slices.DeleteFunc(on, func(file string) bool { return r.All || file == place.SwitchFile(h.Name()) })
	}
	wasOn := place.SwitchedOn(h.Name())
	switch {
	case len(on) == 0 && (r.User || r.All || wasOn && !everywhere):
		return p.removeAll(place, h, targets(h, scopeOf(place, true)))
	case r.User && everywhere:
		binary, err := binaryPath()
		if err != nil {
			return err
		}
		user := slices.DeleteFunc(targets(h, optInScope(place)), func(t target) bool { return t.Personal })
		if err := p.install(place, h, user, binary); err != nil {
			return err
		}
	case everywhere || len(on) == 0 || !r.User && !wasOn:
		return nil
	}
	next := "`holdfast uninstall --all` removes them"
	if r.User && wasOn {
		next = "`holdfast uninstall` switches this one off, and " + next
	}
	p.warn(fmt.Sprintf("the hooks stay in your user settings of %s, for %s switched on; %s",
		h.Setup(host.Scope{}).Title, prose.Count(len(on), "project"), next))
	return nil
}

// removeProject also clears the other worktrees, unless each has hooks of its own.
func (p *plan) removeProject(place store.Place, h host.Host) error {
	own := targets(h, scopeOf(place, false))
	if user := targets(h, scopeOf(place, true)); !everywhere(h, place) { // in the home folder, other projects may need the same file
		own = slices.DeleteFunc(own, func(t target) bool { return slices.ContainsFunc(user, t.same) })
	}
	if err := p.removeAll(place, h, own); err != nil {
		return err
	}
	shared := func(t target) bool { return slices.ContainsFunc(own, func(o target) bool { return o.Path == t.Path }) }
	for _, other := range place.OtherWorktrees() {
		files := targets(h, scopeOf(other, false))
		if place.SwitchedOn(h.Name()) || slices.ContainsFunc(files, func(t target) bool { return len(t.Hooks) > 0 && shared(t) }) {
			if err := p.removeAll(other, h, slices.DeleteFunc(files, shared)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *plan) removeAll(place store.Place, h host.Host, files []target) error {
	for _, t := range files {
		if err := p.remove(place, h, t); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) remove(place store.Place, h host.Host, t target) error {
	d, err := p.open(t.Path)
	if err != nil {
		return err
	}
	shared, err := d.remove(t)
	if err != nil && !bytes.Contains(d.Data, []byte(program)) {
		return nil // a broken file of some host that was never set up must not keep the others installed
	} else if err != nil {
		return err
	}
	p.warnOfShift(h, t, d)
	if shared || !t.Personal || place.GitDir == "" {
		return nil
	}
	if d.Exists && d.note.Created && !d.Delete && t.Block == "" {
		return nil // the user's own settings have moved in, and git has never shown them
	}
	return p.unexclude(place, t.Path)
}

// remaining warns of the hooks that go on running here: those of another scope, a team's, and a plugin's.
func remaining(h host.Host, place store.Place, r Request) (warnings []string) {
	user := r.User
	for _, t := range targets(h, scopeOf(place, !user)) {
		found, _, _ := t.look()
		switch hooked := len(found.hooks) > 0 || found.own && t.Shim; {
		case hooked && user:
			warnings = append(warnings, t.Path+" still has hooks of holdfast; `holdfast uninstall` removes them")
		case hooked && !r.All && everywhere(h, place):
			warnings = append(warnings, t.Path+" still has hooks of holdfast; `holdfast uninstall --user` removes them")
		}
	}
	in := survey(h, place)
	for _, hook := range in.hooks {
		if !in.isPlugin(hook.file) && !in.declares(hook.file) {
			warnings = append(warnings, hook.file+" has hooks of holdfast that `init` did not write; they go on recording until you take them out")
			break
		}
	}
	if plugin := pluginOf(h, place); plugin != nil {
		warnings = append(warnings, fmt.Sprintf("holdfast's plugin stays on in %s and goes on recording; `%s` removes it",
			h.Setup(scopeOf(place, user)).Title, plugin.Remove))
	}
	return warnings
}
