package host

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// OwnTool reports whether name is one of holdfast's MCP tools behind one of
// the prefixes that a host gives them. Only these are ever pre-allowed.
func OwnTool(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		tool, found := strings.CutPrefix(name, prefix)
		return found && slices.Contains([]string{"memory_write", "memory_read", "memory_search", "work_record", "work_resume"}, tool)
	})
}

// Folder gives the folder that a tool's argument names, which may be empty or relative to cwd.
func Folder(cwd, dir string) string {
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(cwd, dir)
}

// WithSession returns a tool's arguments with the calling session added, over
// whatever the model may have put there.
func WithSession(input json.RawMessage, session string) (json.RawMessage, error) {
	return withArgument(input, SessionArgument, session)
}

// WithProject is [WithSession] with the project's folder too.
func WithProject(input json.RawMessage, session, dir string) (json.RawMessage, error) {
	input, err := WithSession(input, session)
	if err != nil {
		return nil, err
	}
	return withArgument(input, ProjectArgument, dir)
}

func withArgument(input json.RawMessage, name, value string) (json.RawMessage, error) {
	var arguments map[string]json.RawMessage
	if json.Unmarshal(input, &arguments) != nil || arguments == nil {
		arguments = map[string]json.RawMessage{}
	}
	var err error
	if arguments[name], err = json.Marshal(value); err != nil {
		return nil, err
	}
	return json.Marshal(arguments)
}

// ShellMarker is set in a model's shell where a host lets a hook do that. A
// host that finds it in its own environment was started by an agent.
const ShellMarker = "HOLDFAST_AGENT_SHELL"

// AnySet reports whether one of these environment variables has a value.
func AnySet(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return os.Getenv(name) != "" })
}

// ShellMarking is a host in which a session's first hook can set [ShellMarker].
type ShellMarking interface {
	MarkShell() error
}
