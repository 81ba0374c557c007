package setup

import (
	"cmp"
	"maps"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// target is a file as one host declares it.
type target struct {
	host.File
	hostName string
	optIn    bool
}

// targets lists a host's files in one scope.
func targets(h host.Host, scope host.Scope) (all []target) {
	for _, f := range h.Setup(scope).Files {
		all = append(all, target{f, h.Name(), scope.OptIn})
	}
	return all
}

// same reports whether two scopes declare the same entries, as they do for a project in the home folder.
func (t target) same(other target) bool {
	return store.Real(t.Path) == store.Real(other.Path) && t.sharedEntry() == other.sharedEntry()
}

func (t target) command(binary string, want host.Hook) command {
	return command{Binary: binary, Host: t.hostName, Part: want.Part, User: t.Style.MarkUser, OptIn: t.optIn, Lenient: t.Style.Lenient || want.Lenient}
}

func (t target) commandKey() string { return cmp.Or(t.Style.CommandKey, "command") }

// entry is what stands for a hook in a JSON file.
func (t target) entry(want host.Hook, binary string) (entry disk.Members) {
	if !t.Style.Untyped {
		entry = entry.With("type", "command")
	}
	entry = entry.With(t.commandKey(), t.command(binary, want).String())
	if t.Style.Flat && want.Matcher != "" {
		entry = entry.With("matcher", want.Matcher)
	}
	if want.Timeout > 0 {
		entry = entry.With(cmp.Or(t.Style.TimeoutKey, "timeout"), want.Timeout)
	}
	for _, name := range slices.Sorted(maps.Keys(want.Fields)) {
		entry = entry.With(name, want.Fields[name])
	}
	return entry
}

// installedHook is a command as it stands in a file.
type installedHook struct {
	command
	line           string
	event, matcher string
	group, at      disk.Path // in a flat list, an entry is its own group
	file           string
}

func (h installedHook) is(want host.Hook) bool {
	return h.event == want.Event && h.matcher == want.Matcher && h.Part == max(want.Part, 1)
}

// recognise fills in the command, and reports whether it is ours and for this host.
func (h *installedHook) recognise(hostName string) (ours bool) {
	if h.matcher == "*" {
		h.matcher = ""
	}
	h.command, ours = parseCommand(h.line)
	return ours && h.Host == hostName
}

func eventPath(event string) disk.Path { return disk.Path{"hooks", event} }

// allHooks lists a document's hooks. It fails one in which an event that we need has the wrong shape.
func (t target) allHooks(doc *disk.JSON) (ours, others []installedHook) {
	if len(t.Hooks) == 0 {
		return nil, nil
	}
	doc.Expect(disk.Path{"hooks"}, disk.Object)
	for _, event := range doc.Children(disk.Path{"hooks"}) {
		expect := doc.Expect
		if !slices.ContainsFunc(t.Hooks, func(h host.Hook) bool { return h.Event == event[1] }) {
			expect = func(disk.Path, disk.Kind) {} // some hosts keep switches here too
		}
		expect(event, disk.Array)
		for _, group := range doc.Children(event) {
			expect(group, disk.Object)
			entries := []disk.Path{group}
			if !t.Style.Flat {
				expect(group.Key("hooks"), disk.Array)
				entries = doc.Children(group.Key("hooks"))
			}
			for _, at := range entries {
				h := installedHook{event: event[1], group: group, at: at, file: t.Path}
				doc.Get(at.Key(t.commandKey()), &h.line)
				doc.Get(group.Key("matcher"), &h.matcher)
				if h.recognise(t.hostName) {
					ours = append(ours, h)
				} else {
					others = append(others, h)
				}
			}
		}
	}
	return ours, others
}

func (t target) ourHooks(doc *disk.JSON) []installedHook {
	ours, _ := t.allHooks(doc)
	return ours
}

// installHooks makes our commands in doc exactly the wanted ones. Those that are there keep their places.
func (t target) installHooks(doc *disk.JSON, binary string) {
	t.updateMatchers(doc)
	have := t.ourHooks(doc)
	for i, h := range slices.Backward(have) {
		w := slices.IndexFunc(t.Hooks, h.is)
		if w < 0 || slices.ContainsFunc(have[:i], func(earlier installedHook) bool { return earlier.is(t.Hooks[w]) }) {
			removeHook(doc, h)
		}
	}
	for _, want := range t.Hooks {
		t.putHook(doc, want, t.entry(want, binary))
	}
}

func (t target) putHook(doc *disk.JSON, want host.Hook, entry disk.Members) {
	have := t.ourHooks(doc)
	same := slices.IndexFunc(have, func(h installedHook) bool { return h.is(want) })
	sibling := slices.IndexFunc(have, func(h installedHook) bool { return h.event == want.Event && h.matcher == want.Matcher })
	var group disk.Members
	switch {
	case same >= 0:
		for _, member := range entry {
			doc.Set(have[same].at.Key(member.Name), member.Value)
		}
	case t.Style.Flat:
		doc.Append(eventPath(want.Event), entry)
	case sibling >= 0:
		doc.Append(have[sibling].group.Key("hooks"), entry)
	default:
		if want.Matcher != "" {
			group = group.With("matcher", want.Matcher)
		}
		doc.Append(eventPath(want.Event), group.With("hooks", []any{entry}))
	}
}

// updateMatchers corrects the groups that hold nothing but our commands. In
// any other, a new matcher would change when the user's own hooks run.
func (t target) updateMatchers(doc *disk.JSON) {
	ours, others := t.allHooks(doc)
	for _, h := range ours {
		w := slices.IndexFunc(t.Hooks, func(want host.Hook) bool { return want.Event == h.event })
		shared := slices.ContainsFunc(others, func(other installedHook) bool { return slices.Equal(other.group, h.group) })
		current := slices.ContainsFunc(t.Hooks, func(want host.Hook) bool { return want.Event == h.event && want.Matcher == h.matcher })
		switch {
		case w < 0 || shared || current:
		case t.Hooks[w].Matcher == "":
			doc.Delete(h.group.Key("matcher"))
		default:
			doc.Set(h.group.Key("matcher"), t.Hooks[w].Matcher)
		}
	}
}

func removeHook(doc *disk.JSON, h installedHook) {
	if len(doc.Children(h.group.Key("hooks"))) == 1 {
		doc.Delete(h.group)
	} else {
		doc.Delete(h.at)
	}
}

// shifted reports whether a change of a file gives one of the user's hooks another place.
func (t target) shifted(before, after []byte) bool {
	others := func(data []byte) (hooks []installedHook) {
		if doc, err := parse(data); err == nil {
			_, hooks = t.allHooks(doc)
		}
		return hooks
	}
	return !slices.EqualFunc(others(before), others(after), func(a, b installedHook) bool { return slices.Equal(a.at, b.at) })
}
