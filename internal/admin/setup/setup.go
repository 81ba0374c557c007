// Package setup installs holdfast in the hosts, removes it, and checks that it
// works. What a host needs is declared by its [host.Setup].
//
// Start at [Init], [Uninstall] or [Doctor]. switch.go says which projects are on. format.go has what the editors of JSON, TOML and text files share.
package setup

import (
	"os"
	"os/exec"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/store"
)

// Request is a call of [Init] or [Uninstall].
type Request struct {
	Hosts  []host.Host // none means those that are found
	DryRun bool

	// With none of these, the user's settings get opt-in hooks, and this project is switched on.
	User    bool // hooks that act in every project
	Project bool // for Init: hooks in the project's own files
	All     bool // for Uninstall: the user's hooks, whatever projects are switched on
}

// Result is what was done, or in a dry run what would be.
type Result struct {
	Hosts    []string `json:"hosts"`
	Titles   []string `json:"-"`
	Project  string   `json:"project,omitempty"` // empty for all of the user's
	DryRun   bool     `json:"dry_run"`
	Changes  []Change `json:"changes"`
	Warnings []string `json:"warnings"`
	Next     []string `json:"next"`
	Store    string   `json:"store,omitempty"` // after an uninstall, only if it holds anything
}

// Change is what happens to one file.
type Change struct {
	Path   string `json:"path"`
	Action Action `json:"action"`
	What   string `json:"what"`
	Diff   string `json:"diff"` // of our own entries only
}

// Action is the kind of a [Change].
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
)

// Hosts returns the hosts with these names.
func Hosts(names []string) (hosts []host.Host, err error) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		h, err := registry.Find(name)
		if err != nil {
			return nil, err
		}
		hosts = append(hosts, h)
	}
	return hosts, nil
}

// orAll returns the named hosts, or with none named, every host.
func orAll(hosts []host.Host) []host.Host {
	if len(hosts) > 0 {
		return hosts
	}
	return registry.All()
}

func scopeOf(place store.Place, user bool) host.Scope {
	return host.Scope{User: user, Root: place.MainRoot(), Worktree: place.Root, Home: store.Home()}
}

// optInScope is the user's scope, for the projects that are switched on.
func optInScope(place store.Place) host.Scope {
	scope := scopeOf(place, true)
	scope.OptIn = true
	return scope
}

func onPath(s host.Setup) bool {
	_, err := exec.LookPath(s.Program)
	return err == nil
}

func present(s host.Setup) bool {
	_, err := os.Stat(s.ConfigDir)
	return err == nil || onPath(s)
}

func newResult(r Request, scope host.Scope) Result {
	result := Result{DryRun: r.DryRun, Changes: []Change{}, Next: []string{}}
	for _, h := range r.Hosts {
		result.Hosts, result.Titles = append(result.Hosts, h.Name()), append(result.Titles, h.Setup(scope).Title)
	}
	if !r.User && !r.All {
		result.Project = scope.Root
	}
	return result
}
