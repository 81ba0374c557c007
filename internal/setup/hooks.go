package setup

import (
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/userfile"
)

type hookGroup struct {
	Matcher string      `json:"matcher,omitempty"`
	Hooks   []hookEntry `json:"hooks"`
}

type hookEntry struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout,omitempty"`
}

// installedHook is a command of ours as it stands in a file.
type installedHook struct {
	command
	entry          hookEntry
	event, matcher string
	group, at      userfile.Path
	file           string
}

func (h installedHook) is(want host.Hook) bool {
	return h.event == want.Event && h.matcher == want.Matcher && h.Part == want.Part
}

func eventPath(event string) userfile.Path { return userfile.Path{"hooks", event} }

// ourHooks lists our commands for a host. It fails a document whose hooks have the wrong shape.
func ourHooks(doc *userfile.JSON, hostName string) (found []installedHook) {
	doc.Expect(userfile.Path{"hooks"}, userfile.Object)
	for _, event := range doc.Children(userfile.Path{"hooks"}) {
		doc.Expect(event, userfile.Array)
		for _, group := range doc.Children(event) {
			doc.Expect(group, userfile.Object)
			doc.Expect(group.Key("hooks"), userfile.Array)
			for _, at := range doc.Children(group.Key("hooks")) {
				h := installedHook{event: event[1], group: group, at: at}
				doc.Get(at, &h.entry) // a field of another type stays zero, and is then put right
				if doc.Get(group.Key("matcher"), &h.matcher); h.matcher == "*" {
					h.matcher = ""
				}
				var ours bool
				if h.command, ours = parseCommand(h.entry.Command); ours && h.Host == hostName {
					found = append(found, h)
				}
			}
		}
	}
	return found
}

// installHooks makes our commands in doc exactly the wanted ones. Those that are there keep their places.
func installHooks(doc *userfile.JSON, wanted []host.Hook, hostName, binary string) {
	updateMatchers(doc, wanted, hostName)
	have := ourHooks(doc, hostName)
	for i, h := range slices.Backward(have) {
		w := slices.IndexFunc(wanted, h.is)
		if w < 0 || slices.ContainsFunc(have[:i], func(earlier installedHook) bool { return earlier.is(wanted[w]) }) {
			removeHook(doc, h)
		}
	}
	for _, want := range wanted {
		line := command{Binary: binary, Host: hostName, Part: want.Part}.String()
		putHook(doc, ourHooks(doc, hostName), want, hookEntry{Type: "command", Command: line, Timeout: want.Timeout})
	}
}

func putHook(doc *userfile.JSON, have []installedHook, want host.Hook, entry hookEntry) {
	same := slices.IndexFunc(have, func(h installedHook) bool { return h.is(want) })
	sibling := slices.IndexFunc(have, func(h installedHook) bool { return h.event == want.Event && h.matcher == want.Matcher })
	switch {
	case same >= 0:
		doc.Set(have[same].at.Key("type"), entry.Type)
		doc.Set(have[same].at.Key("command"), entry.Command)
		doc.Set(have[same].at.Key("timeout"), entry.Timeout)
	case sibling >= 0:
		doc.Append(have[sibling].group.Key("hooks"), entry)
	default:
		doc.Append(eventPath(want.Event), hookGroup{Matcher: want.Matcher, Hooks: []hookEntry{entry}})
	}
}

// updateMatchers corrects the groups that hold nothing but our commands. In
// any other, a new matcher would change when the user's own hooks run.
func updateMatchers(doc *userfile.JSON, wanted []host.Hook, hostName string) {
	have := ourHooks(doc, hostName)
	for _, h := range have {
		w := slices.IndexFunc(wanted, func(want host.Hook) bool { return want.Event == h.event })
		others := len(doc.Children(h.group.Key("hooks")))
		for _, other := range have {
			if slices.Equal(other.group, h.group) {
				others--
			}
		}
		current := slices.ContainsFunc(wanted, func(want host.Hook) bool { return want.Event == h.event && want.Matcher == h.matcher })
		switch {
		case w < 0 || others > 0 || current:
		case wanted[w].Matcher == "":
			doc.Delete(h.group.Key("matcher"))
		default:
			doc.Set(h.group.Key("matcher"), wanted[w].Matcher)
		}
	}
}

func removeHooks(doc *userfile.JSON, hostName string) {
	for _, h := range slices.Backward(ourHooks(doc, hostName)) {
		removeHook(doc, h)
	}
}

func removeHook(doc *userfile.JSON, h installedHook) {
	if len(doc.Children(h.group.Key("hooks"))) == 1 {
		doc.Delete(h.group)
	} else {
		doc.Delete(h.at)
	}
}
