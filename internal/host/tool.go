package host

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// NativePowerShell says that a host which uses the system's own shell uses PowerShell.
const NativePowerShell = runtime.GOOS == "windows"

// Tool is a tool call.
type Tool struct {
	Own     bool     `json:"own,omitempty"`     // one of holdfast's MCP tools
	Command string   `json:"command,omitempty"` // a shell command
	Exit    *int     `json:"exit,omitempty"`    // how it ended, if the host says
	Edits   []string `json:"edits,omitempty"`   // the files that it changes
	Reads   []string `json:"reads,omitempty"`   // the files that it only reads
	// Search is set if Reads are files or folders to search. It has the options with which rg would open the same files.
	Search []string `json:"search,omitempty"`

	PowerShell bool `json:"powershell,omitempty"` // Command is for it, and not for a POSIX shell

	// Output is what a command printed, if it ended by itself. It is never written
	// anywhere: the hook reads Checks from it, and those may wait in the spool.
	Output string  `json:"-"`
	Checks []Check `json:"checks,omitempty"`

	Plan   Plan      `json:"plan,omitzero"`
	Tasks  *TaskList `json:"tasks,omitempty"` // the host's task list, if the call writes it whole
	Task   Task      `json:"task,omitzero"`   // or one task that it adds or changes
	Errand Errand    `json:"errand,omitzero"`

	Input json.RawMessage `json:"-"`
	// Unbound marks a call of ours to which this host's hook cannot add the
	// session. The hook then announces the call, which the server finds by the input.
	Unbound bool `json:"-"`
}

// Check is what a command's output said of a test, build or lint run in it.
type Check struct {
	Kind    string `json:"kind"`
	Command string `json:"command"`
	Outcome string `json:"outcome"`
	Mask    string `json:"mask,omitempty"`
	Failing string `json:"failing,omitempty"`
}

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

// WithSession returns a tool's arguments with the calling session, and the project's
// folder if one is given, added over whatever the model may have put there.
func WithSession(input json.RawMessage, session, project string) json.RawMessage {
	arguments := Lenient[map[string]json.RawMessage](input)
	if arguments == nil {
		arguments = map[string]json.RawMessage{}
	}
	arguments[SessionArgument], _ = json.Marshal(session) // neither a string nor what has parsed can fail
	if project != "" {
		arguments[ProjectArgument], _ = json.Marshal(project)
	}
	input, _ = json.Marshal(arguments)
	return input
}

// Lenient decodes as much as fits. What is missing, or has another shape, is not observed.
func Lenient[T any](data []byte) (value T) {
	_ = json.Unmarshal(data, &value)
	return value
}

// Arguments has the usual arguments of shell and file tools. Which of them a tool heeds is for its host to say.
type Arguments struct {
	Command, Path, Cwd, Workdir string
	Glob, Type                  string // of a search

	File       string `json:"file_path"`
	Background bool   `json:"run_in_background"`
}

// Searches makes t a search of files' contents, hidden ones too, in some paths or else in the current folder.
// globs narrow it, and each may be a list. A tool that only lists names is no search.
func (t *Tool) Searches(paths []string, kind string, ignoredToo bool, globs ...string) {
	if t.Reads, t.Search = paths, []string{"--hidden"}; len(paths) == 0 {
		t.Reads = []string{"."}
	}
	if kind != "" {
		t.Search = append(t.Search, "--type="+kind)
	}
	if ignoredToo {
		t.Search = append(t.Search, "--no-ignore")
	}
	for _, list := range globs {
		for _, glob := range strings.FieldsFunc(list, func(r rune) bool { return r == ' ' || r == ',' && !strings.Contains(list, "{") }) {
			t.Search = append(t.Search, "--glob="+glob)
		}
	}
}

// FirstPath lists the first of some paths that is not empty.
func FirstPath(paths ...string) []string {
	if path := cmp.Or(paths...); path != "" {
		return []string{path}
	}
	return nil
}

// PatchPaths lists the files that a patch in the apply_patch format adds,
// updates, deletes or moves. A move gives both of its paths.
func PatchPaths(patch string) (paths []string) {
	updating := false
	for line := range strings.Lines(patch) {
		if !updating { // in an update, a leading space marks a line of the file itself
			line = strings.TrimSpace(line)
		}
		header, isHeader := strings.CutPrefix(line, "*** ")
		action, path, _ := strings.Cut(header, ": ")
		if !isHeader || !slices.Contains([]string{"Add File", "Update File", "Delete File", "Move to"}, action) {
			continue
		}
		updating = action == "Update File" || action == "Move to"
		if path = strings.TrimSpace(path); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// Unquoted returns the JSON inside a string, where a host has encoded a value twice.
func Unquoted(value json.RawMessage) json.RawMessage {
	var inner string
	if json.Unmarshal(value, &inner) == nil && json.Valid([]byte(inner)) {
		return json.RawMessage(inner)
	}
	return value
}
