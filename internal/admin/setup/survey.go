package setup

import (
	"bytes"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// installation is what one host would load in a project, from all scopes together.
type installation struct {
	host  host.Host
	place store.Place
	setup host.Setup // as declared for the project
	user  host.Setup
	optIn bool // the user's hooks, if any, act only in projects that are switched on
	on    bool // this one is

	files      []surveyedFile // the user's first
	hooks      []installedHook
	server     *surveyedFile // the one that wins
	plugin     *host.Plugin  // if it is on
	offIn      string        // the file that turns all hooks off
	unreadable []error
	suspected  bool // an unreadable file mentions holdfast
}

// surveyedFile is a declared file as it is.
type surveyedFile struct {
	target
	entries
	data []byte
	user bool
}

func survey(h host.Host, place store.Place) installation {
	scope := optInScope(place)
	scope.OptIn = !everywhere(h, place)
	in := installation{
		host: h, place: place, setup: h.Setup(scopeOf(place, false)), user: h.Setup(scope),
		optIn: scope.OptIn, on: place.SwitchedOn(h.Name()),
	}
	var layers []string // from the weakest to the strongest
	var model host.File
	for i, f := range slices.Concat(in.user.Files, in.setup.Files) {
		file, readable := in.read(f)
		file.user = i < len(in.user.Files)
		file.target.optIn = file.user && in.optIn
		if file.entries.optIn && !in.on {
			file.server = ""
		}
		readable = readable && (!file.user || in.on || !in.optIn)
		if readable {
			in.files = append(in.files, file)
		}
		if file.server != "" {
			in.server = &file
		}
		if len(f.Hooks) > 0 && !slices.Contains(layers, f.Path) {
			model, layers = f, append(layers, f.Path)
		}
	}
	if len(in.setup.Layers) > 0 {
		layers = slices.Clone(in.setup.Layers)
		slices.Reverse(layers)
	}
	for _, path := range layers {
		file, _ := in.read(host.File{Path: path, Hooks: model.Hooks, Style: model.Style})
		in.hooks = append(in.hooks, slices.DeleteFunc(file.hooks, func(h installedHook) bool { return h.OptIn && !in.on })...)
		in.readSwitch(file)
	}
	in.dropAbsent()
	in.readPlugin()
	return in
}

func (in *installation) read(f host.File) (file surveyedFile, readable bool) {
	var err error
	file.target = target{File: f, hostName: in.host.Name()}
	if file.entries, file.data, err = file.look(); err != nil {
		in.unreadable = append(in.unreadable, err)
		in.suspected = in.suspected || bytes.Contains(file.data, []byte(program))
	}
	return file, err == nil
}

func (in *installation) readSwitch(file surveyedFile) {
	var value bool
	if doc, err := disk.ParseJSON(file.data); err == nil && doc.Get(in.setup.OffSwitch, &value) {
		in.offIn = ""
		if value != in.setup.OffWhenFalse {
			in.offIn = file.Path
		}
	}
}

func (in installation) empty() bool {
	return !in.on && len(in.hooks) == 0 && in.plugin == nil && !in.suspected && !in.has(true) && !in.has(false)
}

// has reports whether a scope is set up. A file that both scopes declare alike shows neither.
func (in installation) has(user bool) bool {
	return slices.ContainsFunc(in.files, func(f surveyedFile) bool {
		twin := slices.ContainsFunc(in.files, func(other surveyedFile) bool {
			return other.user != f.user && other.Path == f.Path && other.sharedEntry() == f.sharedEntry() && len(f.hooks) == 0 && !f.Shim
		})
		return f.user == user && f.any() && !twin
	})
}

// declares reports whether `init` writes to a file, in either scope.
func (in installation) declares(path string) bool {
	return slices.ContainsFunc(slices.Concat(in.user.Files, in.setup.Files), func(f host.File) bool { return f.Path == path })
}

// wanted lists the hooks that the host declares.
func (in installation) wanted() (hooks []host.Hook) {
	for _, s := range []host.Setup{in.setup, in.user} {
		for _, f := range s.Files {
			hooks = append(hooks, f.Hooks...)
		}
		if len(hooks) > 0 {
			break
		}
	}
	return hooks
}

// firing lists the commands that would answer at an event, each once. Those marked --user or --opt-in give way to a project's.
func (in installation) firing(event, subject string) (hooks []installedHook) {
	for _, h := range in.hooks {
		again := slices.ContainsFunc(hooks, func(other installedHook) bool { return other.line == h.line })
		if (h.event == event || h.event == anyEvent) && !again && host.Matches(h.matcher, subject) {
			hooks = append(hooks, h)
		}
	}
	yields := func(h installedHook) bool { return h.User || h.OptIn }
	return slices.DeleteFunc(slices.Clone(hooks), func(h installedHook) bool {
		return yields(h) && slices.ContainsFunc(hooks, func(other installedHook) bool { return !yields(other) && other.Part == h.Part })
	})
}

// dropAbsent forgets a team's hooks whose binary is not on this machine, where the user's own do the work.
func (in *installation) dropAbsent() {
	if slices.ContainsFunc(in.hooks, func(h installedHook) bool { return h.OptIn }) {
		in.hooks = slices.DeleteFunc(in.hooks, func(h installedHook) bool { return !h.OptIn && !h.Opaque && !host.Starts(h.Binary) })
	}
}
