package host_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const (
	opencodePlugin     = ".opencode/plugins/holdfast.js"
	opencodeUserPlugin = ".config/opencode/plugins/holdfast.js"
)

func opencodeMessage(session string, part testkit.Fields) pluginCall {
	part["id"], part["type"] = "prt_1", "text"
	return pluginCall{"chat.message", testkit.Fields{"sessionID": session}, testkit.Fields{"message": testkit.Fields{"id": "msg_1"}, "parts": []any{part}}}
}

func opencodeSay(session, prompt string) pluginCall {
	return opencodeMessage(session, testkit.Fields{"text": prompt})
}

func opencodeRequest(session, system string) pluginCall {
	return pluginCall{"experimental.chat.system.transform", testkit.Fields{"sessionID": session}, testkit.Fields{"system": []string{system}}}
}

func opencodeCompacted(id string) pluginCall {
	return pluginCall{"experimental.chat.messages.transform", nil, testkit.Fields{"messages": []testkit.Fields{{
		"info":  testkit.Fields{"id": id, "sessionID": "main", "summary": true, "finish": "stop"},
		"parts": []testkit.Fields{{"type": "text", "text": "Work continues."}},
	}}}}
}

func opencodeRan(tool string, args, metadata testkit.Fields) pluginCall {
	return pluginCall{"tool.execute.after", testkit.Fields{"sessionID": "main", "tool": tool, "args": args}, testkit.Fields{"output": "", "metadata": metadata}}
}

func opencodeProject(t *testing.T) *testkit.Project {
	t.Parallel()
	p := testkit.New(t)
	p.OK("init", "--project", "--host", "opencode")
	return p
}

func TestOpencodeRestoresOnceWithBothPlugins(t *testing.T) {
	p := opencodeProject(t)
	testkit.Equal(t, "git status", p.Git("status", "--porcelain"), "")
	p.OK("init", "--host", "opencode", "--user")
	both := []string{filepath.Join(p.Home, opencodeUserPlugin), opencodePlugin}
	request := opencodeRequest("main", "You are opencode.")
	run := playPlugin(p, "opencode", both,
		opencodeSay("main", pluginRule), request, opencodeCompacted("msg_2"), request, request,
		opencodeRequest("main", "You are a title generator.\nBe brief."), opencodeRequest("child", "You are opencode."))
	testkit.Equal(t, "receipts", strings.Count(run.Notices, "holdfast: held"), 1)
	testkit.Lacks(t, run.Results[1]+run.Results[5], pluginRule)
	testkit.Equal(t, "briefs", strings.Count(run.Results[3], "kept outside the summary"), 1)
	testkit.Contains(t, run.Results[3], pluginRule)
	testkit.Equal(t, "the next request", run.Results[4], run.Results[3])
	testkit.Contains(t, run.Results[6], pluginRule)

	p.OK("remember", "indent", "Indent with tabs", "--type", "constraint")
	resumed := playPlugin(p, "opencode", both, opencodeSay("main", "ok"), opencodeCompacted("msg_2"), request)
	testkit.Contains(t, resumed.Results[0], "Indent with tabs", `"synthetic":true`)
	testkit.Equal(t, "the request after a restart", resumed.Results[2], run.Results[3])
}

func TestOpencodeHoldsOnlyTheUsersWords(t *testing.T) {
	p := opencodeProject(t)
	playPlugin(p, "opencode", []string{opencodePlugin},
		opencodeSay("main", `"`+pluginRule+`"`), // from `opencode run`
		opencodeMessage("main", testkit.Fields{"text": "Never use the synthetic folder", "synthetic": true}),
		opencodeSay("child", "Never use the child folder"),
		pluginCall{"command.execute.before", testkit.Fields{"sessionID": "main", "command": "review", "arguments": ""}},
		opencodeSay("main", "Never use the template folder"),
		opencodeRan("question", testkit.Fields{"questions": []testkit.Fields{{"question": "Which database?"}}}, testkit.Fields{"answers": [][]string{{"Postgres"}}}))
	testkit.Contains(t, p.Values("main"), pluginRule)
	resumed := p.OK("resume", "--session", "main")
	testkit.Contains(t, resumed, "Postgres")
	testkit.Lacks(t, resumed, "synthetic", "child folder", "template")
}

func TestOpencodeObservesToolsAndBindsOurs(t *testing.T) {
	p := opencodeProject(t)
	p.Write("seats.sql", "")
	before := func(session, tool string) pluginCall {
		return pluginCall{"tool.execute.before", testkit.Fields{"sessionID": session, "tool": tool}, testkit.Fields{"args": testkit.Fields{"key": "k"}}}
	}
	run := playPlugin(p, "opencode", []string{opencodePlugin},
		before("child", "holdfast_memory_write"), before("main", "other_memory_write"),
		opencodeSay("main", "Add the seats table."),
		opencodeRan("apply_patch", testkit.Fields{"patchText": "*** Begin Patch\n*** Add File: seats.sql\n+\n*** End Patch"}, nil),
		opencodeRan("bash", testkit.Fields{"command": "go test ./..."}, testkit.Fields{"exit": 1}),
		pluginCall{"tool.execute.before"}) // a change in OpenCode must not deny tools
	testkit.Contains(t, run.Results[0], `"_session":"main"`, `"key":"k"`)
	testkit.Equal(t, "another tool's arguments", run.Results[1], `{"args":{"key":"k"}}`)
	testkit.Contains(t, p.OK("resume"), "seats.sql", "`go test ./...` failed")
}

func TestOpencodeTakesACommentOnlyFromACallThatWasRefused(t *testing.T) {
	p := opencodeProject(t)
	event := func(kind string, properties testkit.Fields) pluginCall {
		return pluginCall{"event", testkit.Fields{"event": testkit.Fields{"type": kind, "properties": properties}}, nil}
	}
	failed := func(id, comment string) pluginCall {
		return event("message.part.updated", testkit.Fields{"part": testkit.Fields{
			"sessionID": "main", "type": "tool", "tool": "bash", "callID": id, "state": testkit.Fields{
				"status": "error", "input": testkit.Fields{"command": "npm i dayjs"},
				"error": "The user rejected permission to use this specific tool call with the following feedback: " + comment,
			},
		}})
	}
	playPlugin(p, "opencode", []string{opencodePlugin},
		opencodeSay("main", "Add the seats table."),
		event("permission.asked", testkit.Fields{"sessionID": "main", "id": "ask", "tool": testkit.Fields{"callID": "a"}}),
		event("permission.replied", testkit.Fields{"sessionID": "main", "requestID": "ask", "reply": "reject"}),
		failed("a", "write it by hand"), failed("b", "push to main"))
	testkit.Contains(t, p.OK("resume"), "write it by hand", "npm i dayjs")
	testkit.Lacks(t, p.OK("resume"), "push to main")
}

func TestPurgeRenewsAStandingBrief(t *testing.T) {
	p := opencodeProject(t)
	request, plugin := opencodeRequest("main", "You are opencode."), []string{opencodePlugin}
	playPlugin(p, "opencode", plugin, opencodeSay("main", "Never deploy to Zanzibar7731 on a Friday. Always use tabs in Makefiles"), request, opencodeCompacted("msg_2"), request)
	p.Apply("purge", "--matching", "Zanzibar7731")
	after := playPlugin(p, "opencode", plugin, request).Results[0]
	testkit.Contains(t, after, "Always use tabs in Makefiles")
	testkit.Lacks(t, after, "Zanzibar7731")
}
