package gemini

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/host"
)

// Archives implements [host.Archivist].
func (Host) Archives(home string) []string {
	return []string{filepath.Join(clientHome(home), ".gemini", "tmp")}
}

// archived is a transcript's header, a message or an update. Those that replace
// the history only repeat messages, or hold a summary.
type archived struct {
	SessionID, ProjectHash, StartTime, Kind string

	Set struct {
		SessionID, LastUpdated string
		Messages               []archived
	} `json:"$set"`

	ID, Type, Timestamp     string
	Content, DisplayContent host.Parts

	ToolCalls []struct {
		ID, Name, Timestamp, Status string
		Args                        json.RawMessage
		Result                      []struct {
			FunctionResponse struct {
				Response struct{ Output json.RawMessage }
			}
		}
	}
}

// remarks gives those of a message's tool calls.
func (a archived) remarks() (all []host.Remark) {
	for _, call := range a.ToolCalls {
		for _, part := range call.Result {
			var result string
			_ = json.Unmarshal(part.FunctionResponse.Response.Output, &result) // a dialog's result is text
			// Hooks add their context to it.
			result, _, _ = strings.Cut(result, "\n\n<hook_context>")
			all = append(all, host.Stamp(remarks(call.Name, call.Args, result), call.ID, host.Timestamp(cmp.Or(call.Timestamp, a.Timestamp)), "")...)
		}
	}
	return all
}

func (a archived) edits() (all []host.Edited) {
	for _, call := range a.ToolCalls {
		if (call.Name == writeTool || call.Name == editTool) && call.Status == "success" {
			all = append(all, host.Edited{Path: host.Lenient[host.Arguments](call.Args).File, Time: host.Timestamp(cmp.Or(call.Timestamp, a.Timestamp))})
		}
	}
	return all
}

// summary gives the one that leads the history after an update, under the id of its acknowledgement.
func (a archived) summary() (m host.Message) {
	history := a.Set.Messages
	for i := 1; i < min(len(history), openingLength); i++ {
		if answer := history[i]; answer.Content.Text() == acknowledgement {
			m = host.Message{ID: answer.ID, Role: host.Summarizer, Text: history[i-1].Content.Text(), Time: host.Timestamp(answer.Timestamp)}
			for _, kept := range history[i:] {
				if kept.Type == "user" {
					m.Kept = append(m.Kept, kept.Content.Text())
				}
			}
			break
		}
	}
	return m
}

// Wrote implements [host.Archivist]. An update will do where the header is damaged.
func (Host) Wrote(line []byte) bool {
	var a archived
	return json.Unmarshal(line, &a) == nil && (a.SessionID != "" && a.ProjectHash+a.StartTime != "" || a.Set.LastUpdated != "")
}

// StartedIn implements [host.Archivist]. The header has only the folder's digest.
func (Host) StartedIn(transcript string, line []byte, likely []string) string {
	var a archived
	if json.Unmarshal(line, &a) != nil || a.ProjectHash == "" {
		return ""
	}
	chats := string(filepath.Separator) + "chats" + string(filepath.Separator)
	own := transcript[:max(strings.LastIndex(transcript, chats), 0)]
	// Either file may be missing; then the likely folders remain.
	marker := host.ReadSettings(filepath.Join(own, ".project_root"))
	listed := host.ReadSettings(filepath.Join(own, "..", "..", "projects.json"))
	var registry struct{ Projects map[string]string }
	_ = json.Unmarshal(listed, &registry)
	root := strings.TrimSpace(string(marker))
	for _, dir := range slices.Concat(likely, slices.Collect(maps.Keys(registry.Projects))) {
		if fmt.Sprintf("%x", sha256.Sum256([]byte(dir))) == a.ProjectHash {
			return dir
		}
	}
	return root
}

// Reader implements [host.Archivist]. A message that is written again, with its tool calls, is given once.
func (Host) Reader() host.Reader {
	var session, turn, summary string
	var last host.Message
	var restarted bool // by the line before
	asks, answers := host.Person, host.Assistant
	return func(line []byte) (host.Message, error) {
		var a archived
		if err := json.Unmarshal(line, &a); err != nil && a.ToolCalls == nil && a.Set.Messages == nil { // a result may have another shape
			return host.Message{}, err
		}
		if s := a.summary(); s.ID != "" && asks == host.Person {
			// A resume repeats the summary with its old time, and the masking of old results with no restart.
			fresh := host.Timestamp(a.Set.LastUpdated).Sub(s.Time) < time.Second && (restarted || s.Text != summary)
			if s.Session, summary, restarted = session, s.Text, false; fresh {
				return s, nil
			}
		}
		session, restarted = cmp.Or(session, a.Set.SessionID), a.Set.SessionID != ""
		if a.SessionID != "" {
			if session = a.SessionID; a.Kind == subagent {
				asks, answers = host.Delegator, host.Subagent
			}
		}
		m := host.Message{Session: session, ID: a.ID, Time: host.Timestamp(a.Timestamp), Remarks: a.remarks(), Edits: a.edits()}
		switch {
		case a.Type == "gemini":
			m.Role, m.Text = answers, a.Content.Text()
		case a.Type != "user", bytes.Contains(line, []byte(`"functionResponse":`)):
		case len(a.DisplayContent) > 0: // as typed, before files and commands were expanded
			m.Role, m.Text = asks, typed(a.DisplayContent.Text())
		default:
			m.Role, m.Text = asks, typed(a.Content.Text())
		}
		if m.Text == "" || m.Text == acknowledgement || strings.HasPrefix(m.Text, snapshotTag) ||
			m.Text == "System: Please continue." || m.ID == last.ID && m.Text == last.Text {
			return host.Message{Session: session, Remarks: m.Remarks, Edits: m.Edits}, nil
		}
		if m.Role == host.Person {
			turn = m.ID
		}
		m.Prompt, last = turn, m
		return m, nil
	}
}
