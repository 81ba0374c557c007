package host_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const openclawPlugin = ".openclaw/extensions/holdfast/index.js"

func openclawSay(prompt string, ctx testkit.Fields, messages ...testkit.Fields) pluginCall {
	return pluginCall{"before_prompt_build", testkit.Fields{"prompt": prompt, "messages": append([]testkit.Fields{}, messages...)}, ctx}
}

func openclawProject(t *testing.T) (p *testkit.Project, play func(...pluginCall) []string) {
	t.Parallel()
	p = testkit.New(t)
	p.OK("init", "--host", "openclaw", "--user")
	return p, func(calls ...pluginCall) []string {
		return playPlugin(p, "openclaw", []string{filepath.Join(p.Home, openclawPlugin)}, calls...).Results
	}
}

func TestOpenclawRestoresAtEachBoundary(t *testing.T) {
	p, play := openclawProject(t)
	p.OK("remember", "indent", "Indent with tabs", "--type", "constraint")
	summary := testkit.Fields{"role": "compactionSummary", "summary": "Work continues.", "timestamp": 5}
	tool := pluginCall{"middleware", testkit.Fields{"toolName": "read", "result": testkit.Fields{"content": []any{}}}}
	got := play(
		openclawSay(pluginRule, nil), openclawSay("ok", nil),
		pluginCall{"after_compaction", testkit.Fields{}}, tool, tool,
		openclawSay("ok", nil, summary), openclawSay("ok", nil, summary),
		openclawSay("Never use the child folder", testkit.Fields{"sessionKey": "child"}),
		pluginCall{"/new"}, openclawSay("Hello.", nil), openclawSay("Where were we?", nil), openclawSay("ok", nil))
	testkit.Contains(t, got[0], "appendSystemContext", "Indent with tabs")
	testkit.Equal(t, "the second prompt's text", got[1], got[0])
	testkit.Contains(t, got[3], pluginRule)
	testkit.Equal(t, "the second tool's result", got[4], "null")
	testkit.Contains(t, got[5], pluginRule)
	testkit.Equal(t, "the text a turn after the compaction", got[6], got[5])
	testkit.Contains(t, got[7], pluginRule)
	testkit.Lacks(t, got[9], pluginRule)
	testkit.Contains(t, got[10], pluginRule)
	testkit.Lacks(t, got[10], "child folder")
	testkit.Equal(t, "the text a turn after the recovery", got[11], got[10])
}

func TestOpenclawHoldsOnlyTheUsersWordsOnce(t *testing.T) {
	p, play := openclawProject(t)
	turn := openclawSay(pluginRule, testkit.Fields{"runId": "r1", "trigger": "user"})
	got := play(turn, turn,
		openclawSay("Never use the heartbeat folder", testkit.Fields{"trigger": "heartbeat"}),
		openclawSay("Never use the other folder", testkit.Fields{"trigger": "user", "inputProvenance": testkit.Fields{"kind": "inter_session"}}),
		pluginCall{"before_tool_call", testkit.Fields{"toolName": "holdfast__memory_read", "params": testkit.Fields{}}},
		openclawSay("Add the seats table.", nil))
	testkit.Equal(t, "entries", p.Values("m-1"), pluginRule)
	testkit.Contains(t, got[4], `"_session":"m-1"`, p.Dir)
	testkit.Contains(t, p.OK("resume"), `t2, in progress: "Add the seats table."`)
}

func TestOpenclawTakesRulesOnlyFromTheOwner(t *testing.T) {
	p, play := openclawProject(t)
	from := func(id string) testkit.Fields { return testkit.Fields{"channel": "telegram", "senderId": id} }
	run := func(id string, owner bool) pluginCall {
		return pluginCall{"before_agent_run", testkit.Fields{"senderIsOwner": owner}, from(id)}
	}
	got := play(
		openclawSay(pluginRule, from("1")), run("1", true),
		openclawSay("Never use the guest folder", from("2")), run("2", false),
		openclawSay("holdfast: forget never-orm-project", from("2")), run("2", false),
		openclawSay("Always use tabs in Makefiles", from("1")), run("1", true),
		pluginCall{"before_agent_run"}) // a change in OpenClaw must not block turns
	testkit.Contains(t, p.Values("m-1"), pluginRule, "Always use tabs")
	testkit.Lacks(t, p.Values("m-1")+p.OK("resume"), "guest folder")
	testkit.Equal(t, "the gate's answers", got[1]+got[3]+got[8], strings.Repeat(`{"outcome":"pass"}`, 3))
}
