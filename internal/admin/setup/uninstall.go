package setup

import (
	"bytes"
	"fmt"
	"os"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
)

// Uninstall removes what [Init] added in one scope, and nothing else. The record stays.
func Uninstall(dir string, r Request) (Result, error) {
	place, err := store.FindPlace(dir)
	if err != nil {
		return Result{}, err
	}
	r.Hosts = orAll(r.Hosts)
	scope := scopeOf(place, r.User)
	result := newResult(r, scope)
	err = carryOut(&result, func(p *plan) error {
		for _, h := range r.Hosts {
			if err := p.removeHost(place, h, r.User); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return result, err
	}
	if entries, _ := os.ReadDir(place.Store); len(entries) > 0 {
		result.Store = place.Store
	} else if !r.DryRun && !r.User && os.Getenv("HOLDFAST_DIR") == "" {
		_ = os.Remove(place.Store) // the empty folder that Init makes outside git, if it is there
	}
	for _, h := range r.Hosts {
		result.Warnings = append(result.Warnings, remaining(h, place, r.User)...)
	}
	return result, nil
}

// removeHost also clears the other worktrees of a host whose hooks they share with this one, since those hooks go.
func (p *plan) removeHost(place store.Place, h host.Host, user bool) error {
	own := h.Setup(scopeOf(place, user)).Files
	for _, f := range own {
		if err := p.remove(place, h, f); err != nil {
			return err
		}
	}
	shared := func(f host.File) bool {
		return slices.ContainsFunc(own, func(o host.File) bool { return o.Path == f.Path })
	}
	for _, other := range place.OtherWorktrees() {
		files := h.Setup(scopeOf(other, user)).Files
		if !slices.ContainsFunc(files, func(f host.File) bool { return len(f.Hooks) > 0 && shared(f) }) {
			continue
		}
		for _, f := range slices.DeleteFunc(files, shared) {
			if err := p.remove(other, h, f); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *plan) remove(place store.Place, h host.Host, f host.File) error {
	t := target{f, h.Name()}
	d, err := p.open(f.Path)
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
	if shared || !f.Personal || place.GitDir == "" {
		return nil
	}
	if d.Exists && d.note.Created && !d.Delete && f.Block == "" {
		return nil // the user's own settings have moved in, and git has never shown them
	}
	return p.unexclude(place, f.Path)
}

// remaining warns of hooks in the other scope and of a plugin, which go on running here.
func remaining(h host.Host, place store.Place, user bool) (warnings []string) {
	undo := "holdfast uninstall --user"
	if user {
		undo = "holdfast uninstall"
	}
	for _, f := range h.Setup(scopeOf(place, !user)).Files {
		found, _, _ := target{f, h.Name()}.look()
		if len(found.hooks) > 0 || found.own && f.Shim {
			warnings = append(warnings, fmt.Sprintf("%s still has hooks of holdfast; `%s` removes them", f.Path, undo))
		}
	}
	if plugin := pluginOf(h, place); plugin != nil {
		warnings = append(warnings, fmt.Sprintf("holdfast's plugin stays on in %s and goes on recording; `%s` removes it",
			h.Setup(scopeOf(place, user)).Title, plugin.Remove))
	}
	return warnings
}
