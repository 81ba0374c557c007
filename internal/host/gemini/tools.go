package gemini

import (
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
)

const (
	ownPrefix = "mcp_" + host.ServerName + "_"
	shellTool = "run_shell_command"
	writeTool = "write_file"
	editTool  = "replace"
	readTool  = "read_file"
	readsTool = "read_many_files"
	grepTool  = "grep_search"
	askTool   = "ask_user"
	agentTool = "invoke_agent"
)

type toolInput struct {
	host.Arguments
	Dir              string `json:"dir_path"`
	Include, Exclude []string
	Glob             string `json:"include_pattern"`
	NoIgnore         bool   `json:"no_ignore"`
}

// result is what the model reads, where that is one text.
func (p payload) result() string { return host.Lenient[string](p.ToolResponse.Content) }

func tool(p payload) host.Tool {
	t := host.Tool{Own: host.OwnTool(p.ToolName, ownPrefix), Input: p.ToolInput}
	switch input := host.Lenient[toolInput](p.ToolInput); p.ToolName {
	case shellTool:
		t.Command, t.PowerShell = input.Command, host.NativePowerShell
		if p.ToolResponse.Error == nil {
			t.Exit, t.Output = ending(p.result())
		}
	case writeTool, editTool:
		if p.ToolResponse.Error == nil {
			t.Edits = host.FirstPath(input.File)
		}
	case readTool:
		t.Reads = host.FirstPath(input.File)
	case readsTool:
		t.Searches(input.Include, "", false, prose.Names(input.Exclude, func(glob string) string { return "!" + glob })...)
	case grepTool:
		t.Searches(host.FirstPath(input.Dir), "", input.NoIgnore, input.Glob)
	case "write_todos":
		if p.ToolResponse.Error == nil {
			t.Tasks = host.ReadTaskList(p.ToolInput)
		}
	case "exit_plan_mode":
		t.Plan = approvedPlan(p.result())
	}
	return t
}

// approvedPlan reads the file that the result names.
func approvedPlan(result string) host.Plan {
	const sizeLimit = 1 << 20
	verdict, rest, _ := strings.Cut(result, "\n\nThe approved implementation plan is stored at: ")
	if !strings.HasPrefix(verdict, "Plan approved.") {
		return host.Plan{}
	}
	path, _, _ := strings.Cut(rest, "\n")
	content, _ := prose.ReadFile(path, sizeLimit) // without it there is no plan
	return host.Plan{Text: content, Path: path}
}

// toolDir is where a tool ran. The model can name a folder for a command.
func toolDir(p payload) string {
	if p.ToolName != shellTool {
		return p.Cwd
	}
	return host.Folder(p.Cwd, host.Lenient[toolInput](p.ToolInput).Dir)
}

// ending has neither status nor output for a command that has not ended by itself. The
// status is in the lines that the client adds after the output, which name no status of 0.
func ending(result string) (exit *int, output string) {
	result, _, _ = strings.Cut(strings.TrimPrefix(result, "<untrusted_context>\n"), "\n</untrusted_context>")
	output, ran := strings.CutPrefix(result, "Output: ")
	if !ran { // cancelled, in the background, or not run
		return nil, ""
	}
	for {
		end := strings.LastIndexByte(output, '\n')
		if end < 0 {
			return new(0), output
		}
		switch label, value, _ := strings.Cut(output[end+1:], ": "); label {
		case "Process Group PGID", "Background PIDs":
			output = output[:end]
			continue
		case "Signal":
			return nil, ""
		case "Exit Code":
			if status, err := strconv.Atoi(value); err == nil {
				return &status, output[:end]
			}
		}
		return new(0), output
	}
}
