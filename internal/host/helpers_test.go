package host_test

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const localSettings = ".claude/settings.local.json"

func marks(p *testkit.Project, id string, args ...string) string {
	p.T.Helper()
	returned := testkit.JSON[struct{ Return struct{ Marks []string } }](p, append([]string{"work", "return", id}, args...)...)
	return strings.Join(returned.Return.Marks, "\n")
}

const (
	purgeMarker = "Zanzibar7731"
	purgeRule   = "Never deploy to " + purgeMarker + " on a Friday."
	otherRule   = "Always use tabs in Makefiles"
)

const seatsPlan = "Some context.\n\n# Team seats\n\n1. Write the migration in raw SQL.\n"

func todos(field string, textsAndStatuses ...string) (list []testkit.Fields) {
	for i := 0; i < len(textsAndStatuses); i += 2 {
		list = append(list, testkit.Fields{field: textsAndStatuses[i], "status": textsAndStatuses[i+1]})
	}
	return list
}

func usedTool(p *testkit.Project, session, name string, input, response testkit.Fields) {
	p.T.Helper()
	p.Hook("PostToolUse", session, testkit.Fields{"tool_name": name, "tool_input": input, "tool_response": response})
}

func working(t *testing.T) *testkit.Project {
	t.Helper()
	p := testkit.New(t)
	p.Say("s", "add the seats table", "and wire it into billing")
	return p
}

type claudeSettings struct {
	Hooks       map[string][]claudeGroup `json:"hooks"`
	Permissions struct {
		Allow []string `json:"allow"`
	} `json:"permissions"`
}

type claudeGroup struct {
	Matcher string       `json:"matcher,omitempty"`
	Hooks   []claudeHook `json:"hooks"`
}

type claudeHook struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout,omitempty"`
}

func afterASession(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	p.Say("old", "Never use ORMs.", "add the seats table")
	p.Edit("old", "billing/seats.go", "x")
	p.Ran("old", "go test ./...", 1)
	p.Hook("Stop", "old", nil)
	return p
}

func createTask(p *testkit.Project, session, id, subject string) {
	p.T.Helper()
	usedTool(p, session, "TaskCreate", testkit.Fields{"subject": subject}, testkit.Fields{"task": testkit.Fields{"id": id, "subject": subject}})
}

func goOnInCodex(p *testkit.Project) testkit.Answer {
	p.T.Helper()
	return codexHook(p, "user_prompt_submit", testkit.Fields{"session_id": "codex", "prompt": "where were we?"})
}
