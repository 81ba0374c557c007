package claude

import (
	"cmp"
	"encoding/json"

	"github.com/holdfast/holdfast/internal/host"
)

// readAgenda reads a call that has succeeded for a plan, tasks or a subagent's errand.
func readAgenda(p payload, t *host.Tool) {
	var input struct {
		TaskID      string `json:"taskId"`
		Subject     string `json:"subject"`
		Status      string `json:"status"`
		Description string `json:"description"`
		Prompt      string `json:"prompt"`
		Plan        string `json:"plan"`
		Stopped     string `json:"task_id"`
	}
	var response struct {
		Plan    string `json:"plan"`
		Path    string `json:"filePath"`
		Success *bool  `json:"success"`
		Status  string `json:"status"`
		Agent   string `json:"agentId"`
		Task    struct{ ID, Subject string }
	}
	decode := func() {
		_ = json.Unmarshal(p.ToolInput, &input) // what is missing is not observed
		_ = json.Unmarshal(p.ToolResponse, &response)
	}
	switch p.ToolName {
	case "ExitPlanMode": // one that is rejected has no PostToolUse
		decode()
		t.Plan = host.Plan{Text: cmp.Or(response.Plan, input.Plan), Path: response.Path, Restored: true}
	case "TodoWrite":
		t.Tasks = cmp.Or(host.ReadTaskList(p.ToolResponse), host.ReadTaskList(p.ToolInput))
	case "TaskList": // an empty one says nothing of the tasks that another session handed over
		if list := host.ReadTaskList(p.ToolResponse); list != nil && len(list.Tasks) > 0 {
			t.Tasks = list
		}
	case "TaskCreate":
		decode()
		t.Task = host.Task{ID: response.Task.ID, Text: cmp.Or(response.Task.Subject, input.Subject), Status: "pending", New: true}
	case "TaskUpdate":
		if decode(); (response.Success == nil || *response.Success) && input.Subject+input.Status != "" {
			t.Task = host.Task{ID: input.TaskID, Text: input.Subject, Status: input.Status}
		}
	case "Agent", "Task":
		if decode(); response.Status == "async_launched" {
			t.Errand = host.Errand{Agent: response.Agent, Text: cmp.Or(input.Description, input.Prompt)}
		}
	case "TaskStop":
		decode()
		t.Errand = host.Errand{Agent: input.Stopped, Cancelled: true}
	}
}
