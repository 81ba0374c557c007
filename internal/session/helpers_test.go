package session_test

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/holdfast/holdfast/internal/testkit"
)

func codexHook(p *testkit.Project, name string, fields testkit.Fields) testkit.Answer {
	p.T.Helper()
	event, payload := codexPayload(p, name, fields)
	return codexAnswer(p, event, p.Run(payload, "hook", "codex"))
}

// codexAnswer reads output as strictly as Codex does.
func codexAnswer(p *testkit.Project, event string, result testkit.Result) testkit.Answer {
	p.T.Helper()
	if testkit.Equal(p.T, "the hook's status", result.Status, 0); result.Stdout == "" {
		return testkit.Answer{}
	}
	var strict struct {
		HookSpecificOutput *struct{ HookEventName, AdditionalContext string }
		SystemMessage      string
	}
	decoder := json.NewDecoder(strings.NewReader(result.Stdout))
	decoder.DisallowUnknownFields()
	p.Must(decoder.Decode(&strict))
	if specific := strict.HookSpecificOutput; specific != nil {
		testkit.Equal(p.T, "the event in the output", specific.HookEventName, event)
		testkit.Contains(p.T, " SessionStart UserPromptSubmit PreToolUse PostToolUse SubagentStart ", " "+event+" ")
	}
	return testkit.Decode[testkit.Answer](p.T, result.Stdout)
}

// codexPayload is a captured payload, moved to this project and to session "s".
func codexPayload(p *testkit.Project, name string, fields testkit.Fields) (event, payload string) {
	all := testkit.Decode[testkit.Fields](p.T, codexData(p, name+".json"))
	maps.Copy(all, testkit.Fields{"session_id": "s", "cwd": p.Dir, "transcript_path": p.Transcript("s")})
	maps.Copy(all, fields)
	data, err := json.Marshal(all)
	p.Must(err)
	event, _ = all["hook_event_name"].(string)
	return event, string(data)
}

func codexData(p *testkit.Project, name string) string {
	return p.Read(testkit.Recorded("codex", name))
}
