package setup

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/userfile"
)

// install puts a file's entries into its document.
func install(doc *userfile.JSON, f host.File, n *note, hostName, binary string) {
	first := len(f.Hooks) > 0 && len(ourHooks(doc, hostName)) == 0
	if len(f.Hooks) > 0 {
		installHooks(doc, f.Hooks, hostName, binary)
	}
	for _, grant := range f.Grants {
		if findGrant(doc, grant) == nil {
			doc.Append(grant.In, grant.Value)
			n.Grants[grant.Value] = true
		} else if _, known := n.Grants[grant.Value]; first && !known {
			n.Grants[grant.Value] = false
		}
	}
	if f.Server != nil {
		installServer(doc, *f.Server, binary)
	}
}

// remove takes a file's entries out of its document, in the reverse order of install.
func remove(doc *userfile.JSON, f host.File, n *note, hostName string) {
	if f.Server != nil {
		if _, ours := ourServer(doc, *f.Server); ours {
			doc.Delete(f.Server.At)
		}
	}
	hooked := len(f.Hooks) > 0 && len(ourHooks(doc, hostName)) > 0
	for _, grant := range slices.Backward(f.Grants) {
		added, known := n.Grants[grant.Value]
		if at := findGrant(doc, grant); at != nil && (added || !known && hooked) {
			doc.Delete(at)
		}
		delete(n.Grants, grant.Value)
	}
	if hooked {
		removeHooks(doc, hostName)
	}
}

func findGrant(doc *userfile.JSON, grant host.Grant) userfile.Path {
	for _, at := range doc.Children(grant.In) {
		if doc.Equal(at, grant.Value) {
			return at
		}
	}
	return nil
}

func serverFields(s host.Server, binary string) map[string]any {
	fields := map[string]any{"command": binary, "args": []string{"mcp"}}
	maps.Copy(fields, s.Fields)
	return fields
}

// ourServer returns the binary of the installed server.
func ourServer(doc *userfile.JSON, s host.Server) (binary string, ours bool) {
	ours = doc.Get(s.At.Key("command"), &binary) && doc.Equal(s.At.Key("args"), []string{"mcp"})
	return binary, ours
}

func installServer(doc *userfile.JSON, s host.Server, binary string) {
	fields := serverFields(s, binary)
	if !doc.Has(s.At) {
		doc.Set(s.At, fields)
		return
	}
	if _, ours := ourServer(doc, s); !ours {
		doc.Fail(s.At, "is a server that does not run `holdfast mcp`")
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) { // one by one, to keep what the user added
		doc.Set(s.At.Key(name), fields[name])
	}
}

// excerpt is the document with nothing but our entries. Diffs are made of
// these, since even a neighbouring line may hold a credential.
func excerpt(doc *userfile.JSON, f host.File, hostName string) string {
	out, _ := userfile.ParseJSON([]byte("{}\n"))
	if len(f.Hooks) > 0 {
		for _, h := range ourHooks(doc, hostName) {
			putHook(out, ourHooks(out, hostName), host.Hook{Event: h.event, Matcher: h.matcher, Part: h.Part}, h.entry)
		}
	}
	for _, grant := range f.Grants {
		if findGrant(doc, grant) != nil {
			out.Append(grant.In, grant.Value)
		}
	}
	if f.Server != nil {
		for _, name := range slices.Sorted(maps.Keys(serverFields(*f.Server, ""))) {
			var value json.RawMessage
			if doc.Get(f.Server.At.Key(name), &value) {
				out.Set(f.Server.At.Key(name), value)
			}
		}
	}
	data, _ := out.Bytes() // it was built from values that parsed
	return strings.TrimPrefix(string(data), "{}\n")
}

// contents names a file's entries for a person.
func contents(f host.File) string {
	var names []string
	if len(f.Hooks) > 0 {
		names = append(names, "hooks")
	}
	if len(f.Grants) > 0 {
		names = append(names, "permission for holdfast's own tools")
	}
	if f.Server != nil {
		names = append(names, "the MCP server")
	}
	return strings.Join(names, ", ")
}
