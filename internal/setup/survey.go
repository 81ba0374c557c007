package setup

import (
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/project"
)

// installation is what one host would load in a project, from all scopes together.
type installation struct {
	host  host.Installer
	place project.Place
	setup host.Setup // as declared for the project
	user  host.Setup

	hooks      []installedHook
	server     *installedServer // the one that wins
	offIn      string           // the file that turns all hooks off
	unreadable []error
}

type installedServer struct {
	binary, file string
	user         bool
}

func survey(h host.Installer, place project.Place) installation {
	in := installation{host: h, place: place, setup: h.Setup(scopeOf(place, false)), user: h.Setup(scopeOf(place, true))}
	for _, path := range slices.Backward(in.setup.Layers) {
		in.readLayer(path)
	}
	in.readServer(in.user, true)
	in.readServer(in.setup, false)
	return in
}

// readLayer is called from the weakest layer to the strongest.
func (in *installation) readLayer(path string) {
	doc, err := readDocument(path)
	if err != nil {
		in.unreadable = append(in.unreadable, err)
		return
	}
	for _, h := range ourHooks(doc, in.host.Name()) {
		h.file = path
		in.hooks = append(in.hooks, h)
	}
	if err := doc.Err(); err != nil {
		in.unreadable = append(in.unreadable, inFile(path, err))
	}
	var off bool
	if doc.Get(in.setup.OffSwitch, &off) {
		if in.offIn = ""; off {
			in.offIn = path
		}
	}
}

func (in *installation) readServer(s host.Setup, user bool) {
	for _, f := range s.Files {
		if f.Server == nil {
			continue
		}
		if doc, err := readDocument(f.Path); err != nil {
			in.unreadable = append(in.unreadable, err)
		} else if binary, ours := ourServer(doc, *f.Server); ours {
			in.server = &installedServer{binary: binary, file: f.Path, user: user}
		}
	}
}

func (in installation) empty() bool {
	return len(in.hooks) == 0 && in.server == nil && len(in.unreadable) == 0
}

// wanted lists the hooks that the host declares.
func (in installation) wanted() (hooks []host.Hook) {
	for _, f := range in.setup.Files {
		hooks = append(hooks, f.Hooks...)
	}
	return hooks
}

// firing lists the commands that the host would run at an event, each once.
func (in installation) firing(event, subject string) (hooks []installedHook) {
	for _, h := range in.hooks {
		again := slices.ContainsFunc(hooks, func(other installedHook) bool { return other.entry.Command == h.entry.Command })
		if h.event == event && !again && matches(h.matcher, subject) {
			hooks = append(hooks, h)
		}
	}
	return hooks
}
