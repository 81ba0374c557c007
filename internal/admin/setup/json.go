package setup

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/disk"
)

// jsonFile is a JSON file with entries of ours among the user's.
type jsonFile struct{ target }

// parse reads a host's file. One with nothing in it has nothing to lose, and counts as an empty object.
func parse(data []byte) (*disk.JSON, error) {
	if isBlank(data) {
		data = []byte("{}\n")
	}
	return disk.ParseJSON(data)
}

func editJSON(data []byte, n *note, change func(*disk.JSON)) ([]byte, error) {
	doc, err := parse(data)
	if err != nil {
		return nil, err
	}
	doc.Emptied = n.Emptied
	change(doc)
	if isBlank(data) && len(doc.Children(nil)) == 0 {
		return data, doc.Err()
	}
	return doc.Bytes()
}

func (f jsonFile) install(data []byte, n *note, binary string) ([]byte, error) {
	return editJSON(data, n, func(doc *disk.JSON) {
		if !isBlank(data) && len(doc.Children(nil)) == 0 { // whatever the note says, this file is the user's
			n.Created, n.Blank = false, nil
		}
		for _, v := range f.Values {
			if !doc.Has(v.At) {
				doc.Set(v.At, v.Value)
				n.Grants[dotted(v.At)] = true
			}
		}
		first := len(f.ourHooks(doc)) == 0
		f.installHooks(doc, binary)
		for _, grant := range f.Grants {
			if findGrant(doc, grant) == nil {
				doc.Append(grant.In, grant.Value)
				n.Grants[grant.Value] = true
			} else if _, known := n.Grants[grant.Value]; first && !known {
				n.Grants[grant.Value] = false
			}
		}
		if f.Server != nil {
			f.installServer(doc, binary)
		}
	})
}

// remove works in the reverse order of install.
func (f jsonFile) remove(data []byte, n *note) ([]byte, error) {
	after, err := editJSON(data, n, func(doc *disk.JSON) {
		if binary, _ := f.ourServer(doc); binary != "" {
			doc.Delete(f.Server.At)
		}
		hooks := f.ourHooks(doc)
		for _, grant := range slices.Backward(f.Grants) {
			added, known := n.Grants[grant.Value]
			likely := len(hooks) > 0 || len(f.Hooks) == 0 && strings.Contains(grant.Value, program)
			if at := findGrant(doc, grant); at != nil && (added || !known && likely) {
				doc.Delete(at)
			}
			delete(n.Grants, grant.Value)
		}
		for _, h := range slices.Backward(hooks) {
			removeHook(doc, h)
		}
		for _, v := range slices.Backward(f.Values) {
			if needed := v.Shared && len(doc.Children(disk.Path{"hooks"})) > 0; n.Grants[dotted(v.At)] && !needed {
				doc.Delete(v.At)
			}
			delete(n.Grants, dotted(v.At))
		}
	})
	if strings.TrimSpace(string(after)) == "{}" && string(after) != string(data) && (n.Created || n.Blank != nil) {
		after = nil
	}
	return after, err
}

func (f jsonFile) read(data []byte) (found entries, err error) {
	doc, err := parse(data)
	if err != nil {
		return found, err
	}
	found.hooks = f.ourHooks(doc)
	found.server, found.optIn = f.ourServer(doc)
	for _, v := range f.Values {
		if !doc.Has(v.At) {
			found.lacks = append(found.lacks, dotted(v.At))
		}
	}
	for _, grant := range f.Grants {
		if grant.What != "" && findGrant(doc, grant) == nil { // without a permission the host only asks
			found.lacks = append(found.lacks, grant.What)
		}
	}
	return found, doc.Err()
}

func dotted(path disk.Path) string { return strings.Join(path, ".") }

func findGrant(doc *disk.JSON, grant host.Grant) disk.Path {
	for _, at := range doc.Children(grant.In) {
		if doc.Equal(at, grant.Value) {
			return at
		}
	}
	return nil
}

func (t target) serverFields(binary string) map[string]any {
	args := []string{"mcp"}
	if t.optIn {
		args = append(args, host.OptInFlag, t.hostName)
	}
	fields := map[string]any{"command": binary, "args": args}
	if t.Server.Argv {
		fields = map[string]any{"command": append([]string{binary}, args...)}
	}
	maps.Copy(fields, t.Server.Fields)
	return fields
}

// serverIn returns the binary of a server's command line, if that is ours.
func (t target) serverIn(argv []string) (binary string, optIn bool) {
	optIn = len(argv) == 4 && argv[2] == host.OptInFlag && argv[3] == t.hostName
	if (len(argv) == 2 || optIn) && argv[1] == "mcp" {
		return argv[0], optIn
	}
	return "", false
}

// ourServer returns the binary of the installed server.
func (t target) ourServer(doc *disk.JSON) (binary string, optIn bool) {
	var argv []string
	switch s := t.Server; {
	case s == nil:
	case s.Argv:
		doc.Get(s.At.Key("command"), &argv)
	case doc.Get(s.At.Key("command"), &binary) && doc.Get(s.At.Key("args"), &argv):
		argv = append([]string{binary}, argv...)
	}
	return t.serverIn(argv)
}

const foreignServer = "is a server that does not run `holdfast mcp`"

func (t target) installServer(doc *disk.JSON, binary string) {
	s, fields := t.Server, t.serverFields(binary)
	if !doc.Has(s.At) {
		doc.Set(s.At, fields)
		return
	}
	if installed, _ := t.ourServer(doc); installed == "" {
		doc.Fail(s.At, foreignServer)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) { // one by one, to keep what the user added
		doc.Set(s.At.Key(name), fields[name])
	}
	for _, name := range s.Dropped {
		doc.Delete(s.At.Key(name))
	}
}

func (f jsonFile) excerpt(data []byte) string {
	doc, err := parse(data)
	if err != nil {
		return ""
	}
	out, _ := parse(nil)
	for _, v := range f.Values {
		if doc.Equal(v.At, v.Value) {
			out.Set(v.At, v.Value)
		}
	}
	for _, h := range f.ourHooks(doc) {
		want := host.Hook{Event: h.event, Matcher: h.matcher, Part: h.Part}
		if i := slices.IndexFunc(f.Hooks, h.is); i >= 0 {
			want = f.Hooks[i]
		}
		var entry disk.Members
		for _, member := range f.entry(want, "") {
			if value := new(json.RawMessage); doc.Get(h.at.Key(member.Name), value) {
				entry = entry.With(member.Name, value)
			}
		}
		f.putHook(out, want, entry)
	}
	for _, grant := range f.Grants {
		if findGrant(doc, grant) != nil {
			out.Append(grant.In, grant.Value)
		}
	}
	if f.Server != nil {
		for _, name := range slices.Sorted(maps.Keys(f.serverFields(""))) {
			if value := new(json.RawMessage); doc.Get(f.Server.At.Key(name), value) {
				out.Set(f.Server.At.Key(name), value)
			}
		}
	}
	data, _ = out.Bytes() // it was built from values that parsed
	return strings.TrimPrefix(string(data), "{}\n")
}

// contents names a file's entries for a person.
func contents(f host.File) (names []string) {
	switch {
	case f.Generate != nil:
		return []string{cmp.Or(f.What, "holdfast's own file")}
	case f.Block != "":
		return []string{"instructions for the agent"}
	case len(f.Hooks) > 0:
		names = append(names, "hooks")
	}
	for _, grant := range f.Grants {
		names = append(names, cmp.Or(grant.What, "permission for holdfast's own tools"))
	}
	for _, v := range f.Values {
		if v.What != "" {
			names = append(names, v.What)
		}
	}
	if f.Server != nil {
		names = append(names, "the MCP server")
	}
	return names
}
