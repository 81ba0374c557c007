package host

import (
	"cmp"
	"encoding/json"
)

// Plan is one that the agent wrote, and may now carry out.
type Plan struct {
	Text string `json:"text"`
	Path string `json:"path,omitempty"`
	// Restored is set where the host itself gives the text back after a compaction.
	Restored bool `json:"restored,omitempty"`
}

// Task is an item on the host's own task list. In a change, what is empty stays as it was.
type Task struct {
	ID     string `json:"id,omitempty"`
	Text   string `json:"text,omitempty"`
	Status string `json:"status,omitempty"` // the host's word, such as pending or in_progress
	New    bool   `json:"new,omitempty"`
}

// TaskList is the whole list, which may be empty.
type TaskList struct {
	Tasks []Task `json:"tasks"`
	// Unsigned is set where a subagent's list looks like the main one.
	Unsigned bool `json:"unsigned,omitempty"`
}

// Errand is what a subagent was asked to do in the background.
type Errand struct {
	Agent     string `json:"agent"`
	Text      string `json:"text,omitempty"`
	Cancelled bool   `json:"cancelled,omitempty"`
}

// ReadTaskList reads a whole list in any host's spelling. It is nil if the JSON holds none.
func ReadTaskList(data json.RawMessage) *TaskList {
	var lists struct {
		NewTodos, Todos, Plan, Tasks json.RawMessage
	}
	_ = json.Unmarshal(data, &lists) // then there is no list
	for _, raw := range []json.RawMessage{lists.NewTodos, lists.Todos, lists.Plan, lists.Tasks} {
		var items []struct{ ID, Content, Step, Subject, Title, Description, Status string }
		if json.Unmarshal(Unquoted(raw), &items) != nil || items == nil {
			continue
		}
		list := &TaskList{}
		for _, it := range items {
			list.Tasks = append(list.Tasks, Task{ID: it.ID, Text: cmp.Or(it.Content, it.Step, it.Subject, it.Title, it.Description), Status: it.Status})
		}
		return list
	}
	return nil
}
