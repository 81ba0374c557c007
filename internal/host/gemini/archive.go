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

	"github.com/holdfast/holdfast/internal/host"
)

// Archives implements [host.Archivist].
func (Host) Archives(home string) []string {
	return []string{filepath.Join(clientHome(home), ".gemini", "tmp")}
}

// archived is a transcript's header, or a message. The updates that replace
// the history only repeat messages, or hold a summary.
type archived struct {
	SessionID, ProjectHash, StartTime, Kind string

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

// Wrote implements [host.Archivist].
func (Host) Wrote(line []byte) bool {
	var a archived
	return json.Unmarshal(line, &a) == nil && a.SessionID != "" && a.ProjectHash+a.StartTime != ""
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
	var session string
	var last host.Message
	var restarted bool // by the line before
	asks, answers := host.Person, host.Assistant
	return func(line []byte) (host.Message, error) {
		if restarted && asks == host.Person {
			if s := newSummary(line); s.ID != "" {
				restarted = false
				return host.Message{Session: session, ID: s.ID, Role: host.Summarizer, Text: host.Lenient[host.Parts](s.Content).Text(), Time: s.Time}, nil
			}
		}
		restarted = bytes.HasPrefix(line, []byte(restartUpdate))
		var a archived
		if err := json.Unmarshal(line, &a); err != nil && a.ToolCalls == nil { // a result may have another shape
			return host.Message{}, err
		}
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
		last = m
		return m, nil
	}
}
