package codex

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path/filepath"

	"github.com/holdfast/holdfast/internal/host"
)

// archivedDir lies beside the folder of sessions, and has none for dates.
const archivedDir = "archived_sessions"

// Archives implements [host.Archivist].
func (Host) Archives(home string) []string {
	return []string{filepath.Join(userDir(home), "sessions"), filepath.Join(userDir(home), archivedDir)}
}

// Wrote implements [host.Archivist].
func (Host) Wrote(line []byte) bool {
	var r struct {
		Type    string
		Payload *struct{}
	}
	return json.Unmarshal(line, &r) == nil && r.Type != "" && r.Payload != nil
}

// StartedIn implements [host.Archivist].
func (Host) StartedIn(_ string, line []byte, _ []string) string {
	return host.Lenient[entry[struct{ Cwd string }]](line).Payload.Cwd
}

// archived is a line of a transcript.
type archived struct {
	Type, Timestamp string
	Payload         struct {
		Type, ID          string
		Thread            string `json:"thread_id"`
		Turn              string `json:"turn_id"`
		Source            json.RawMessage
		Name              string
		Call              string `json:"call_id"`
		Arguments, Output json.RawMessage
		Message           host.Parts
		History           []struct {
			Role    string
			Content host.Parts
		} `json:"replacement_history"`
		Item struct {
			Type, ID string
			Content  host.Parts
		}
	}
}

// Reader implements [host.Archivist]. It reads events alone, since the
// messages of role "user" also hold text from the host.
func (Host) Reader() host.Reader {
	var thread, turn string
	var question archived // the last call that asked the person something
	asks, replies := host.Person, host.Assistant
	return func(line []byte) (host.Message, error) {
		var a archived
		if err := json.Unmarshal(line, &a); err != nil && a.Type == "" {
			return host.Message{}, err
		}
		p := a.Payload
		if a.Type == "session_meta" && thread == "" {
			thread = p.ID
			if bytes.Contains(p.Source, []byte("subagent")) || string(p.Source) == `"mcp"` {
				asks, replies = host.Delegator, host.Subagent
			}
		}
		if a.Type == "event_msg" {
			turn = cmp.Or(p.Turn, turn)
		}
		m := host.Message{Session: cmp.Or(p.Thread, thread), ID: p.Item.ID, Prompt: turn, Time: host.Timestamp(a.Timestamp)}
		switch q := question.Payload; {
		case p.Type == "function_call" && p.Name == askTool:
			question = a
		case p.Type == "function_call_output" && p.Call == q.Call:
			m.Remarks = host.Stamp(answers(q.Name, q.Arguments, p.Output), p.Call, m.Time, turn)
		case a.Type == "compacted" && asks == host.Person:
			m.Role, m.Text = host.Summarizer, withoutLead(p.Message.Text())
			for _, kept := range p.History {
				if text := kept.Content.Text(); kept.Role == "user" && text != p.Message.Text() {
					m.Kept = append(m.Kept, text)
				}
			}
		case a.Type != "event_msg":
		case p.Type == "item_completed" && p.Item.Type == "UserMessage":
			m.Role, m.Text = asks, p.Item.Content.Text()
		case p.Type == "item_completed" && p.Item.Type == "AgentMessage":
			m.Role, m.Text = replies, p.Item.Content.Text()
		case p.Type == "item_completed":
			m.Edits = patched(line)
		case p.Type == "user_message": // older versions
			m.Role, m.Text = asks, p.Message.Text()
		case p.Type == "agent_message":
			m.Role, m.Text = replies, p.Message.Text()
		}
		return m, nil
	}
}
