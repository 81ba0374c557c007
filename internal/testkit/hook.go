package testkit

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"strconv"
	"strings"
)

// Fields are the parts of a payload that vary by event.
type Fields map[string]any

// Answer is the output of a Claude Code hook.
type Answer struct {
	Specific struct {
		Event    string          `json:"hookEventName"`
		Context  string          `json:"additionalContext"`
		Decision string          `json:"permissionDecision"`
		Reason   string          `json:"permissionDecisionReason"`
		Input    json.RawMessage `json:"updatedInput"`
	} `json:"hookSpecificOutput"`
	Notice string `json:"systemMessage"`
	Raw    string `json:"-"`
}

// Transcript is where payloads say that a session's transcript is.
func (p *Project) Transcript(session string) string { return filepath.Join(p.Home, session+".jsonl") }

// Payload is what Claude Code sends for an event.
func (p *Project) Payload(event, session string, fields Fields) string {
	all := Fields{"hook_event_name": event, "session_id": session, "cwd": p.Dir, "transcript_path": p.Transcript(session)}
	maps.Copy(all, fields)
	data, err := json.Marshal(all)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// Hook sends one Claude Code event, and requires exit status 0 and valid output.
func (p *Project) Hook(event, session string, fields Fields, args ...string) (answer Answer) {
	p.T.Helper()
	result := p.With("CLAUDECODE=1", "CLAUDE_PROJECT_DIR="+p.Dir).
		Run(p.Payload(event, session, fields), append([]string{"hook", "claude"}, args...)...)
	if result.Status != 0 {
		p.T.Fatalf("the %s hook exited %d: %s", event, result.Status, result.Stderr)
	}
	if result.Stdout != "" {
		answer = Decode[Answer](p.T, result.Stdout)
	}
	answer.Raw = result.Stdout
	return answer
}

// Say submits prompts in turn, and returns the last answer.
func (p *Project) Say(session string, prompts ...string) (answer Answer) {
	p.T.Helper()
	for _, prompt := range prompts {
		answer = p.Hook("UserPromptSubmit", session, Fields{"prompt": prompt})
	}
	return answer
}

// Start sends SessionStart and returns the first part of the brief.
func (p *Project) Start(session, source string) string {
	p.T.Helper()
	return p.Hook("SessionStart", session, Fields{"source": source}).Specific.Context
}

// Parts sends SessionStart to each of the six parts in turn, and returns those that have text.
func (p *Project) Parts(session, source string) (parts []string) {
	p.T.Helper()
	for part := 1; part <= 6; part++ {
		if text := p.Hook("SessionStart", session, Fields{"source": source}, "--part", strconv.Itoa(part)).Specific.Context; text != "" {
			parts = append(parts, text)
		}
	}
	return parts
}

// Entry is one of the entries that `list` gives.
type Entry struct {
	ID, Key, Value, Type, Author string
	Persist, Unreviewed          bool
}

// Entries lists the entries in force for a session, or with "" for the project.
func (p *Project) Entries(session string) []Entry {
	p.T.Helper()
	return JSON[struct{ Entries []Entry }](p, "list", "--session", session).Entries
}

// Values is the values of [Project.Entries], one a line.
func (p *Project) Values(session string) string {
	p.T.Helper()
	var values []string
	for _, e := range p.Entries(session) {
		values = append(values, e.Value)
	}
	return strings.Join(values, "\n")
}

// Status is what `status` gives.
type Status struct {
	Store, Head     string
	Events, Spooled int
}

// Status runs `status`.
func (p *Project) Status() Status {
	p.T.Helper()
	return JSON[Status](p, "status")
}
