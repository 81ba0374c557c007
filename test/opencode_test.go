package test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/trial"
)

const (
	opencodePlugin     = ".opencode/plugins/holdfast.js"
	opencodeUserPlugin = ".config/opencode/plugins/holdfast.js"
)

func opencodeMessage(session string, part trial.Fields) pluginCall {
	part["id"], part["type"] = "prt_1", "text"
	return pluginCall{"chat.message", trial.Fields{"sessionID": session}, trial.Fields{"message": trial.Fields{"id": "msg_1"}, "parts": []any{part}}}
}

func opencodeSay(session, prompt string) pluginCall {
	return opencodeMessage(session, trial.Fields{"text": prompt})
}

func opencodeRequest(session, system string) pluginCall {
	return pluginCall{"experimental.chat.system.transform", trial.Fields{"sessionID": session}, trial.Fields{"system": []string{system}}}
}

func opencodeCompacted(id string) pluginCall {
	return pluginCall{"experimental.chat.messages.transform", nil, trial.Fields{"messages": []trial.Fields{{
		"info":  trial.Fields{"id": id, "sessionID": "main", "summary": true, "finish": "stop"},
		"parts": []trial.Fields{{"type": "text", "text": "Work continues."}},
	}}}}
}

func opencodeRan(tool string, args, metadata trial.Fields) pluginCall {
	return pluginCall{"tool.execute.after", trial.Fields{"sessionID": "main", "tool": tool, "args": args}, trial.Fields{"output": "", "metadata": metadata}}
}

func opencodeProject(t *testing.T) *trial.Project {
	t.Parallel()
	p := trial.New(t)
	p.OK("init", "--host", "opencode")
	return p
}

func TestOpencodeRestoresOnceWithBothPlugins(t *testing.T) {
	p := opencodeProject(t)
	equal(t, "git status", p.Git("status", "--porcelain"), "")
	p.OK("init", "--host", "opencode", "--user")
	both := []string{filepath.Join(p.Home, opencodeUserPlugin), opencodePlugin}
	request := opencodeRequest("main", "You are opencode.")
	run := playPlugin(p, "opencode", both,
		opencodeSay("main", pluginRule), request, opencodeCompacted("msg_2"), request, request,
		opencodeRequest("main", "You are a title generator.\nBe brief."), opencodeRequest("child", "You are opencode."))
	equal(t, "receipts", strings.Count(run.Notices, "holdfast: held"), 1)
	trial.Lacks(t, run.Results[1]+run.Results[5], pluginRule)
	equal(t, "briefs", strings.Count(run.Results[3], "kept outside the summary"), 1)
	trial.Contains(t, run.Results[3], pluginRule)
	equal(t, "the next request", run.Results[4], run.Results[3])
	trial.Contains(t, run.Results[6], pluginRule)

	p.OK("remember", "indent", "Indent with tabs", "--type", "constraint")
	resumed := playPlugin(p, "opencode", both, opencodeSay("main", "ok"), opencodeCompacted("msg_2"), request)
	trial.Contains(t, resumed.Results[0], "Indent with tabs", `"synthetic":true`)
	equal(t, "the request after a restart", resumed.Results[2], run.Results[3])
}

func TestOpencodeHoldsOnlyTheUsersWords(t *testing.T) {
	p := opencodeProject(t)
	playPlugin(p, "opencode", []string{opencodePlugin},
		opencodeSay("main", `"`+pluginRule+`"`), // from `opencode run`
		opencodeMessage("main", trial.Fields{"text": "Never use the synthetic folder", "synthetic": true}),
		opencodeSay("child", "Never use the child folder"),
		pluginCall{"command.execute.before", trial.Fields{"sessionID": "main", "command": "review", "arguments": ""}},
		opencodeSay("main", "Never use the template folder"),
		opencodeRan("question", trial.Fields{"questions": []trial.Fields{{"question": "Which database?"}}}, trial.Fields{"answers": [][]string{{"Postgres"}}}))
	trial.Contains(t, p.Values("main"), pluginRule)
	resumed := p.OK("resume", "--session", "main")
	trial.Contains(t, resumed, "Postgres")
	trial.Lacks(t, resumed, "synthetic", "child folder", "template")
}

func TestOpencodeObservesToolsAndBindsOurs(t *testing.T) {
	p := opencodeProject(t)
	p.Write("seats.sql", "")
	before := func(session, tool string) pluginCall {
		return pluginCall{"tool.execute.before", trial.Fields{"sessionID": session, "tool": tool}, trial.Fields{"args": trial.Fields{"key": "k"}}}
	}
	run := playPlugin(p, "opencode", []string{opencodePlugin},
		before("child", "holdfast_memory_write"), before("main", "other_memory_write"),
		opencodeSay("main", "Add the seats table."),
		opencodeRan("apply_patch", trial.Fields{"patchText": "*** Begin Patch\n*** Add File: seats.sql\n+\n*** End Patch"}, nil),
		opencodeRan("bash", trial.Fields{"command": "go test ./..."}, trial.Fields{"exit": 1}),
		pluginCall{"tool.execute.before"}) // a change in OpenCode must not deny tools
	trial.Contains(t, run.Results[0], `"_session":"main"`, `"key":"k"`)
	equal(t, "another tool's arguments", run.Results[1], `{"args":{"key":"k"}}`)
	trial.Contains(t, p.OK("resume"), "seats.sql", "`go test ./...` failed")
}

func TestOpencodeTakesACommentOnlyFromACallThatWasRefused(t *testing.T) {
	p := opencodeProject(t)
	event := func(kind string, properties trial.Fields) pluginCall {
		return pluginCall{"event", trial.Fields{"event": trial.Fields{"type": kind, "properties": properties}}, nil}
	}
	failed := func(id, comment string) pluginCall {
		return event("message.part.updated", trial.Fields{"part": trial.Fields{
			"sessionID": "main", "type": "tool", "tool": "bash", "callID": id, "state": trial.Fields{
				"status": "error", "input": trial.Fields{"command": "npm i dayjs"},
				"error": "The user rejected permission to use this specific tool call with the following feedback: " + comment,
			},
		}})
	}
	playPlugin(p, "opencode", []string{opencodePlugin},
		opencodeSay("main", "Add the seats table."),
		event("permission.asked", trial.Fields{"sessionID": "main", "id": "ask", "tool": trial.Fields{"callID": "a"}}),
		event("permission.replied", trial.Fields{"sessionID": "main", "requestID": "ask", "reply": "reject"}),
		failed("a", "write it by hand"), failed("b", "push to main"))
	trial.Contains(t, p.OK("resume"), "write it by hand", "npm i dayjs")
	trial.Lacks(t, p.OK("resume"), "push to main")
}
