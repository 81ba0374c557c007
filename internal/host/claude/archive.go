package claude

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// Archives implements [host.Archivist].
func (Host) Archives(home string) []string {
	return []string{filepath.Join(configDir(home), "projects")}
}

// Wrote implements [host.Archivist].
func (Host) Wrote(line []byte) bool {
	var r struct {
		Type, SessionID, LeafUUID, MessageID string
		Message                              struct{ Role string }
	}
	return json.Unmarshal(line, &r) == nil && r.Type != "" && cmp.Or(r.SessionID, r.LeafUUID, r.MessageID, r.Message.Role) != ""
}

// StartedIn implements [host.Archivist].
func (Host) StartedIn(_ string, line []byte, _ []string) string {
	return host.Lenient[struct{ Cwd string }](line).Cwd
}

// marks say where a prompt came from.
type marks struct {
	IsMeta      bool
	TurnOrigin  string
	CommandMode string
	Origin      struct{ Kind string }
}

// archived is a transcript record.
type archived struct {
	marks
	Type, Subtype, UUID, SessionID, PromptID, Timestamp string

	IsSidechain, IsCompactSummary, IsVisibleInTranscriptOnly, IsAPIErrorMessage bool

	CompactMetadata struct{ PreservedMessages struct{ UUIDs []string } }

	ForkedFrom struct{ SessionID string }
	Message    struct {
		Model   string
		Content host.Parts
	}
	Attachment struct {
		marks
		Type   string
		Prompt host.Parts
	}
}

// Reader implements [host.Archivist].
func (Host) Reader() host.Reader { return (&reader{edits: map[string]host.Message{}}).read }

type reader struct {
	prompt    string                  // the id of the running turn
	scheduled []string                // prompts that the model wrote for later
	fired     bool                    // the next prompt is such a one
	calls     []call                  // the latest, for the results that follow
	edits     map[string]host.Message // what each call that edits will have done, by its id, until its result comes
	said      []host.Message          // the person's latest
	kept      []string                // the ids of the records that the last compaction left as they were
}

func (r *reader) read(line []byte) (host.Message, error) {
	edited := r.edited(line)
	m, err := r.message(line)
	m.Session, m.Edits = cmp.Or(m.Session, edited.Session), edited.Edits
	return m, err
}

// edited gives the edit whose result this line is, unless that failed or was refused.
func (r *reader) edited(line []byte) (m host.Message) {
	if len(r.edits) == 0 || !host.Mentions(line, `"tool_use_id"`) {
		return m
	}
	type outcome struct {
		Call   string `json:"tool_use_id"`
		Failed bool   `json:"is_error"`
	}
	for _, o := range host.Lenient[struct{ Message struct{ Content []outcome } }](line).Message.Content {
		if asked, found := r.edits[o.Call]; found && !o.Failed {
			m.Session, m.Edits = asked.Session, append(m.Edits, asked.Edits...)
		}
		delete(r.edits, o.Call)
	}
	return m
}

func (r *reader) message(line []byte) (host.Message, error) {
	remarks := r.remarks(line)
	// Tool results are most of a transcript's bytes, and never a message.
	if remarks == nil && bytes.Contains(line, []byte(`,"toolUseResult":`)) && line[len(line)-1] == '}' {
		return host.Message{}, nil
	}
	var a archived
	if err := json.Unmarshal(line, &a); err != nil {
		if a.Type != "" && a.Type != "user" && a.Type != "assistant" { // other records use these names in other ways
			err = nil
		}
		return host.Message{}, err
	}
	m := host.Message{Session: cmp.Or(a.ForkedFrom.SessionID, a.SessionID), ID: a.UUID, Time: host.Timestamp(a.Timestamp), Remarks: remarks}
	switch {
	case a.Subtype == "scheduled_task_fire":
		r.fired = true
	case a.Subtype == "compact_boundary" && !a.IsSidechain:
		r.kept = a.CompactMetadata.PreservedMessages.UUIDs
	case a.IsCompactSummary && !a.IsSidechain:
		m.Role, m.Text = host.Summarizer, a.Message.Content.Text()
		for _, said := range r.said {
			if slices.Contains(r.kept, said.ID) {
				m.Kept = append(m.Kept, said.Text)
			}
		}
	case a.IsCompactSummary, a.IsVisibleInTranscriptOnly, a.IsAPIErrorMessage, a.Message.Model == "<synthetic>":
	case a.Type == "assistant":
		r.noteCalls(line, m)
		r.fired = false
		m.Role, m.Text = host.Assistant, a.Message.Content.Text()
		if a.IsSidechain {
			m.Role = host.Subagent
		}
	case a.Type == "user":
		r.prompt = cmp.Or(a.PromptID, r.prompt)
		m.Remarks = append(m.Remarks, host.Stamp(compactDirections(a.Message.Content.Text()), a.UUID, m.Time, r.prompt)...)
		m.Role, m.Text = r.prompted(a.marks, a.Message.Content, a.IsSidechain)
	case a.Attachment.Type == "queued_command":
		m.Role, m.Text = r.prompted(a.Attachment.marks, a.Attachment.Prompt, a.IsSidechain)
	}
	if m.Prompt = r.prompt; m.Role == host.Person {
		r.said = append(r.said[max(len(r.said)-keptPrompts, 0):], m)
	}
	return m, nil
}

// prompted sorts what the transcript files under "user".
func (r *reader) prompted(from marks, content host.Parts, sidechain bool) (host.Role, string) {
	if from.IsMeta || slices.ContainsFunc(content, func(p host.Part) bool { return p.Type == "tool_result" }) {
		return "", ""
	}
	said := slices.DeleteFunc(content, fromClient).Text()
	origin := cmp.Or(from.Origin.Kind, from.TurnOrigin)
	switch fired := r.fired; {
	case said == "", strings.Contains(origin+from.CommandMode, "notification"):
		return "", ""
	case sidechain, !slices.Contains([]string{"", "human", "user", "sdk"}, origin),
		origin != "human" && (fired || slices.Contains(r.scheduled, strings.TrimSpace(said))):
		r.fired = false
		return host.Delegator, said
	}
	return host.Person, said
}

func fromClient(p host.Part) bool {
	return slices.ContainsFunc([]string{
		"<command-", "<local-command-", "<bash-", "<task-notification>", "<ide_", "[Request interrupted by user",
		"This session is being continued from a previous conversation", "Stop hook feedback:", "Operation stopped by hook",
	}, func(lead string) bool { return strings.HasPrefix(strings.TrimSpace(p.Text), lead) })
}

const (
	keptCalls   = 100 // more than a model makes at once
	keptPrompts = 10  // more than a compaction leaves
)

func (r *reader) noteCalls(line []byte, in host.Message) {
	for _, c := range calls(line) {
		r.calls = append(r.calls[max(len(r.calls)-keptCalls, 0):], c)
		if path := cmp.Or(c.Input.File, c.Input.Notebook); path != "" && slices.Contains([]string{"Edit", "Write", "MultiEdit", "NotebookEdit"}, c.Name) {
			r.edits[c.ID] = host.Message{Session: in.Session, Edits: []host.Edited{{Path: path, Time: in.Time}}}
		}
		if c.Name == "CronCreate" || c.Name == "ScheduleWakeup" {
			r.scheduled = append(r.scheduled, strings.TrimSpace(c.Input.Prompt))
		}
	}
}

// remarks gives a result's comments, and the answers that a live session has from its hook.
func (r *reader) remarks(line []byte) []host.Remark {
	find := func(id string) call { return callWith(id, r.calls) }
	all := comments(line, find)
	if !host.Mentions(line, `"answers"`) {
		return all
	}
	if answered, ok := readResult(line); ok {
		tool := find(answered.Message.Content[0].Call).Name
		all = answered.stamp(append(all, answers(tool, answered.ToolUseResult)...))
	}
	return all
}

// compactDirections reads the record of a /compact command.
func compactDirections(said string) []host.Remark {
	_, arguments, _ := strings.Cut(said, "<command-args>")
	if !strings.HasPrefix(said, "<command-name>/compact</command-name>") {
		return nil
	}
	return host.Directions(strings.TrimSuffix(strings.TrimSpace(arguments), "</command-args>"))
}
