package copilot

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

func (p payload) tool() host.Tool {
	// The arguments may come as a string.
	t := host.Tool{Own: host.OwnTool(p.ToolName, host.ServerName+"-"), Input: host.Unquoted(p.ToolArgs)}
	if p.Error != nil || p.Result.Type != "" && p.Result.Type != "success" { // a command that fails is still a success
		return t
	}
	var input struct {
		Command string `json:"command"`
		Path    string `json:"path"`
		Input   string `json:"input"`
		Patch   string `json:"patch"`
	}
	if json.Unmarshal(t.Input, &input) != nil {
		_ = json.Unmarshal(t.Input, &input.Patch) // apply_patch takes plain text
	}
	switch p.ToolName {
	case "bash", "powershell", "Bash":
		t.Command, t.Exit = input.Command, exitStatus(p.Result.Text)
		t.PowerShell = p.ToolName == "powershell" || p.ToolName == "Bash" && host.NativePowerShell
		if t.Exit != nil {
			t.Output = p.Result.Text[:max(strings.LastIndex(p.Result.Text, "\n<"), 0)]
		}
	case "create", "edit", "str_replace_editor", "apply_patch", "Write", "Edit":
		switch {
		case input.Path == "":
			t.Edits = host.PatchPaths(cmp.Or(input.Input, input.Patch))
		case input.Command == "view":
			t.Reads = []string{input.Path}
		default:
			t.Edits = []string{input.Path}
		}
	case "view", "Read":
		t.Reads = host.FirstPath(input.Path)
	case "grep", "rg", "Grep":
		search := host.Lenient[struct {
			Glob, Type string
			Paths      json.RawMessage // one or a list
		}](t.Input)
		paths := append(host.Lenient[[]string](search.Paths), host.FirstPath(host.Lenient[string](search.Paths), input.Path)...)
		t.Searches(paths, search.Type, false, search.Glob)
	}
	return t
}

// exitStatus reads the client's last line, "<shellId: 0 completed with exit code 3>".
// A command that is still running has another.
func exitStatus(text string) *int {
	text = strings.TrimSpace(text)
	last := text[strings.LastIndexByte(text, '\n')+1:]
	_, number, _ := strings.Cut(last, " with exit code ")
	status, err := strconv.Atoi(strings.TrimSuffix(number, ">"))
	if err != nil || !strings.HasPrefix(last, "<") {
		return nil
	}
	return &status
}
