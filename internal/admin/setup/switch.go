package setup

import (
	"os"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
)

const switchText = "While this file is here, holdfast's opt-in hooks act in this project.\n"

func (p *plan) switchOn(place store.Place, h host.Host) error {
	d, err := p.open(place.SwitchFile(h.Name()))
	if err != nil {
		return err
	}
	d.noteCreation()
	d.note.Created, d.After = true, []byte(switchText)
	d.describe("", "", "switches this project on")
	return nil
}

func (p *plan) switchOff(file string) error {
	d, err := p.open(file)
	if err == nil && d.Exists {
		d.After, d.Delete = nil, true
		d.describe("", "", "which switched a project on")
	}
	return err
}

// switches lists the switch files of all projects that are on in a host.
// The notes know those that are not in the data directory.
func (p *plan) switches(place store.Place, h host.Host) []string {
	files := append(store.Switches(h.Name()), place.SwitchFile(h.Name()))
	for file := range p.notes.byPath {
		if store.IsSwitch(file, h.Name()) {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool {
		_, err := os.Stat(file)
		return err != nil
	})
}

// ServerDormant reports whether an opt-in server that starts in dir has no project to serve.
func ServerDormant(h host.Host, dir string) bool {
	place, _ := store.FindPlace(dir) // no project is not switched on
	return !place.SwitchedOn(h.Name()) && !h.Setup(host.Scope{}).Gateway
}

// everywhere reports whether the user's settings have hooks that act in every project.
func everywhere(h host.Host, place store.Place) bool {
	return slices.ContainsFunc(targets(h, scopeOf(place, true)), func(t target) bool {
		found, _, _ := t.look() // a file that cannot be read has none
		return t.Shim && found.own && !found.optIn || slices.ContainsFunc(found.hooks, func(h installedHook) bool { return !h.OptIn })
	})
}
