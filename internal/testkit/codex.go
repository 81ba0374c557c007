package testkit

import (
	"encoding/json"
	"maps"
	"strings"
)

// CodexData reads a file that Codex really wrote.
func (p *Project) CodexData(name string) string {
	return p.Read(Recorded("codex", name))
}

// CodexPayload is a captured payload, moved to this project and to session "s".
func (p *Project) CodexPayload(name string, fields Fields) (event, payload string) {
	all := Decode[Fields](p.T, p.CodexData(name+".json"))
	maps.Copy(all, Fields{"session_id": "s", "cwd": p.Dir, "transcript_path": p.Transcript("s")})
	maps.Copy(all, fields)
	data, err := json.Marshal(all)
	p.Must(err)
	event, _ = all["hook_event_name"].(string)
	return event, string(data)
}

// CodexAnswer reads output as strictly as Codex does.
func (p *Project) CodexAnswer(event string, result Result) Answer {
	p.T.Helper()
	if Equal(p.T, "the hook's status", result.Status, 0); result.Stdout == "" {
		return Answer{}
	}
	var strict struct {
		HookSpecificOutput *struct{ HookEventName, AdditionalContext string }
		SystemMessage      string
	}
	decoder := json.NewDecoder(strings.NewReader(result.Stdout))
	decoder.DisallowUnknownFields()
	p.Must(decoder.Decode(&strict))
	if specific := strict.HookSpecificOutput; specific != nil {
		Equal(p.T, "the event in the output", specific.HookEventName, event)
		Contains(p.T, " SessionStart UserPromptSubmit PreToolUse PostToolUse SubagentStart ", " "+event+" ")
	}
	return Decode[Answer](p.T, result.Stdout)
}

// CodexHook sends a payload that Codex really wrote, and reads the answer.
func (p *Project) CodexHook(name string, fields Fields) Answer {
	p.T.Helper()
	event, payload := p.CodexPayload(name, fields)
	return p.CodexAnswer(event, p.Run(payload, "hook", "codex"))
}

// CodexSay submits a prompt in Codex.
func (p *Project) CodexSay(prompt string) Answer {
	p.T.Helper()
	return p.CodexHook("user_prompt_submit", Fields{"prompt": prompt})
}
