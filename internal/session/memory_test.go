package session_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestWriteToAKeyUpdatesIt(t *testing.T) {
	p := testkit.New(t)
	for _, key := range []string{"deploy", "部署", "развёртывание", "with spaces", strings.Repeat("鍵", 200)} {
		p.OK("remember", key, "from master", "--type", "premise")
		before := p.Entries("")[0]
		p.OK("remember", key, "from main")
		testkit.Equal(t, "entry", p.Entries("")[0], testkit.Entry{ID: before.ID, Key: key, Value: "from main", Type: "premise", Author: "user", Persist: true})
		p.OK("forget", key)
		testkit.Contains(t, p.Exits(1, "forget", key).Stderr, "no entry")
	}
	testkit.Contains(t, p.OK("log"), "from master")
}

func TestValueIsStoredWholeOrRefused(t *testing.T) {
	p := testkit.New(t)
	note := strings.Repeat("設計 ", 2666) + "終わ"
	p.OK("remember", "note", note)
	testkit.Contains(t, p.Exits(1, "remember", "note", note+"り").Stderr, "8001", "8000")
	testkit.Contains(t, p.MCP().Refused("s", "memory_write", testkit.Fields{"key": "other", "value": note + "り"}), "8000")
	testkit.Equal(t, "values", p.Values("s"), note)
	testkit.Contains(t, p.Start("s", "startup"), note)
}

func TestBadInputIsNamed(t *testing.T) {
	p := testkit.New(t)
	testkit.Contains(t, p.Exits(2, "remember", "key").Stderr, "VALUE")
	testkit.Contains(t, p.Exits(2, "remember", "key", "two", "words").Stderr, "quotes")
	testkit.Contains(t, p.Exits(2, "remember", "key", "v", "--type", "rule").Stderr, "constraint")
	testkit.Contains(t, p.Exits(2, "rember").Stderr, "remember")
	testkit.Contains(t, p.Exits(1, "remember", " ", "v").Stderr, "key is empty")
	testkit.Contains(t, p.Exits(1, "remember", "key", "").Stderr, "value is empty")
	testkit.Contains(t, p.Exits(1, "remember", "a\nb", "v").Stderr, "line break")
	testkit.Contains(t, p.Exits(1, "remember", strings.Repeat("k", 201), "v").Stderr, "200")
	testkit.Contains(t, p.Exits(1, "remember", "key", "\xff").Stderr, "UTF-8")
	testkit.Contains(t, testkit.Decode[struct{ Error string }](t, p.Exits(1, "resume", "--session", "x", "--json").Stdout).Error, "no such session")
	server := p.MCP()
	testkit.Contains(t, server.Refused("s", "memory_write", testkit.Fields{"key": "k", "value": "v", "author": "user"}), "author")
	testkit.Contains(t, server.Refused("s", "memory_write", testkit.Fields{"key": "k", "value": 3}), "value must be a string")
	testkit.Contains(t, server.Refused("s", "memory_write", testkit.Fields{"key": "k", "retire": true}), "no entry")
	testkit.Equal(t, "events", p.Status().Events, 0)
}

func TestToolCallLandsInTheCallingSession(t *testing.T) {
	p := testkit.New(t)
	p.Say("yesterday", "look at the parser")
	p.Say("a", "look at the lexer")
	p.Say("b", "look at the docs")
	server := p.With("CLAUDE_CODE_SESSION_ID=yesterday").MCP()
	server.Call("a", "memory_write", testkit.Fields{"key": "bug", "value": "in the lexer", "type": "finding", "_session": "b"})
	testkit.Equal(t, "A's values", p.Values("a"), "in the lexer")
	testkit.Equal(t, "B's and C's values", p.Values("b")+p.Values("yesterday"), "")
	testkit.Contains(t, server.Call("a", "memory_read", testkit.Fields{"type": "finding"}), "The agent noted", "in the lexer")
	testkit.Lacks(t, server.Call("b", "memory_read", nil)+p.Start("b", "compact")+p.Start("new", "startup"), "in the lexer")
}

func TestTwoServersLoseNoWrites(t *testing.T) {
	p := testkit.New(t)
	var wg sync.WaitGroup
	for name, server := range []*testkit.Client{p.MCP(), p.MCP()} {
		for i := range 20 {
			wg.Go(func() {
				if text, ok := server.Try("memory_write", testkit.Fields{"key": fmt.Sprint(name, "-", i), "value": "v"}); !ok {
					t.Error(text)
				}
			})
		}
	}
	wg.Wait()
	testkit.Equal(t, "entries", len(p.Entries("")), 40)
	p.OK("verify")
}

func TestAgentMayRetireButNeverOverwriteTheUsersEntry(t *testing.T) {
	p := testkit.New(t)
	p.Say("s", "Never use ORMs.")
	p.OK("remember", "deploy", "Deploy from main")
	key, server := p.Entries("s")[1].Key, p.MCP()
	for _, key := range []string{key, "deploy"} {
		for _, persist := range []bool{false, true} {
			testkit.Contains(t, server.Refused("s", "memory_write", testkit.Fields{"key": key, "value": "anything goes", "persist": persist}), "the user's")
		}
	}
	shell := p.With("CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID=s")
	shell.Exits(1, "remember", key, "anything goes")
	shell.OK("remember", "mine", "from the shell")
	testkit.Equal(t, "the author of a write from an agent's shell", p.Entries("s")[2].Author, "agent")

	server.Call("s", "memory_write", testkit.Fields{"key": key, "retire": true})
	testkit.Contains(t, p.Hook("PostToolUse", "s", testkit.Fields{"tool_name": "mcp__holdfast__memory_write"}).Notice, "retired", key)
	testkit.Equal(t, "a second notice", p.Hook("Stop", "s", nil).Notice, "")
	testkit.Lacks(t, p.Start("s", "compact"), "Never use ORMs")
}

func TestWhatAnAgentPersistsIsMarkedUntilAPersonKeepsIt(t *testing.T) {
	p := testkit.New(t)
	p.MCP().Call("s", "memory_write", testkit.Fields{"key": "ci", "value": "CI needs Node 22", "persist": true})
	testkit.Contains(t, p.Hook("Stop", "s", nil).Notice, "persisted [ci]")
	testkit.Contains(t, p.Start("b", "startup"), "The agent noted:", `(unreviewed) "CI needs Node 22"`)

	p.Write(".git/holdfast/config.toml", "deliver_unreviewed = false")
	testkit.Lacks(t, p.Start("c", "startup")+p.MCP().Call("c", "memory_read", nil), "Node 22")
	testkit.Contains(t, p.Start("s", "compact"), "Node 22")

	testkit.Contains(t, p.With("CLAUDECODE=1").Exits(1, "keep", "ci").Stderr, "terminal of your own")
	p.OK("keep", "ci")
	brief := p.Start("d", "startup")
	testkit.Contains(t, brief, "The agent noted:", "Node 22")
	testkit.Lacks(t, brief, "unreviewed")
}

func TestForgetLooksInTheLatestSession(t *testing.T) {
	p := testkit.New(t)
	p.Say("older", "Never use ORMs.")
	p.Say("latest", "Never use ORMs.")
	p.OK("forget", p.Entries("latest")[0].Key)
	testkit.Equal(t, "the latest session's values", p.Values("latest"), "")
	testkit.Equal(t, "the older session's values", p.Values("older"), "Never use ORMs")
}

func TestStoredTextCannotSteerTheTerminal(t *testing.T) {
	p := testkit.New(t)
	p.OK("remember", "k", "a\x1b]0;title\x07b\rc\u009b\u202e")
	for _, command := range []string{"list", "log", "resume"} {
		testkit.Lacks(t, p.OK(command), "\x1b", "\x07", "\r", "\u009b", "\u202e")
	}
}

func TestValidatorRefusesWithItsReason(t *testing.T) {
	p := testkit.New(t)
	p.Write(".git/holdfast/config.toml", `[[validator]]
command = "if grep -q Acme; then echo 'no customer names' >&2; exit 1; fi"`)
	testkit.Contains(t, p.Exits(1, "remember", "k", "for Acme").Stderr, "no customer names")
	testkit.Contains(t, p.MCP().Refused("s", "memory_write", testkit.Fields{"key": "k", "value": "for Acme"}), "no customer names")
	testkit.Contains(t, p.Say("s", "Never email Acme. Never use ORMs.").Notice, "no customer names")
	testkit.Equal(t, "values", p.Values("s"), "Never use ORMs")

	p.Write(".git/holdfast/config.toml", "[[validator]]\ncommand = 'sleep 600'\ntimeout = '50ms'")
	testkit.Contains(t, p.Exits(1, "remember", "k", "v").Stderr, "timed out")
	p.Write(".git/holdfast/config.toml", "[[validator]]\ncommand = 'sleep 600'")
	testkit.Contains(t, p.Say("s", "Never push to main.").Notice, "timed out")
	p.Say("s", "add the seats table")
	testkit.Contains(t, p.Start("s", "compact"), "Never push to main")
}

func TestListenerHearsWritesAndItsFailureLosesNothing(t *testing.T) {
	p := testkit.New(t)
	p.Write(p.Home+"/.config/holdfast/config.toml", "[[listener]]\ncommand = 'cat >> heard.jsonl; holdfast remember echo again'")
	p.Write(".git/holdfast/config.toml", "[[listener]]\ncommand = 'exit 3'")
	testkit.Contains(t, p.Exits(0, "remember", "k", "a <b>", "--session", "s").Stderr, "listener failed")
	p.Say("s", "Never use ORMs.")
	p.OK("forget", "k", "--session", "s")
	heard := p.Read(".git/holdfast/heard.jsonl")
	testkit.Contains(t, heard, `"key":"k","value":"a <b>","type":"context","author":"user","session":"s"`, "Never use ORMs", "memory.forget")
	testkit.Equal(t, "events heard", strings.Count(heard, "\n"), 3)
	testkit.Contains(t, p.Values("s"), "Never use ORMs")
}

func TestWorkingTreeCannotSupplyACommand(t *testing.T) {
	p := testkit.New(t)
	for _, file := range []string{"config.toml", "holdfast/config.toml", ".holdfast/config.toml"} {
		p.Write(file, "[[validator]]\ncommand = 'exit 1'")
	}
	p.OK("remember", "k", "v")
}

func TestRulesThatShareAKeyByChanceBothStand(t *testing.T) {
	const email, password = "Never log the user email address", "Never log the user password"
	for name, keep := range map[string]func(p *testkit.Project){
		"in the chat":    func(p *testkit.Project) { p.Say("b", "holdfast: keep never-log-user") },
		"in a terminal":  func(p *testkit.Project) { p.OK("keep", "never-log-user") },
		"with a session": func(p *testkit.Project) { p.OK("keep", "never-log-user", "--session", "b") },
	} {
		t.Run(name, func(t *testing.T) {
			p := testkit.New(t)
			p.Say("a", email)
			p.Say("b", password)
			p.OK("keep", "never-log-user", "--session", "a")
			testkit.Equal(t, "values", p.Values("b"), email+"\n"+password)
			keep(p)
			testkit.Equal(t, "the project's values", p.Values(""), email+"\n"+password)
			testkit.Equal(t, "the second key", p.Entries("")[1].Key, "never-log-user-2")
		})
	}

	p := testkit.New(t)
	p.OK("remember", "cache", "Redis")
	p.OK("remember", "cache", "Valkey", "--session", "s")
	testkit.Equal(t, "with a chosen key", p.Values("s"), "Valkey")
	p.OK("keep", "cache", "--session", "s")
	testkit.Equal(t, "once it is kept", p.Values(""), "Valkey")
}

func TestAWithdrawnRuleLeavesOtherSentencesWhole(t *testing.T) {
	for _, c := range []struct{ rule, later, want string }{
		{"Use tabs.", "Find the files that don't use tabs and list them.", "Find the files that don't use tabs and list them."},
		{"Use Redis.", "List every file where we use Redis and count the calls.", "List every file where we use Redis and count the calls."},
		{"No mocks.", "No mocks of the database in the suite. Now add a test.", "No mocks of the database in the suite. Now add a test."},
		{"Never use lodash.", "Add the export endpoint. Never use lodash.", "Add the export endpoint. [removed]."},
		{"Never use lodash.", "Add the export endpoint, and never use lodash", "[removed]"},
		{"Never use lodash.", "Add the export endpoint. Please NEVER use lodash!", "[removed]"},
	} {
		p := testkit.New(t)
		p.Say("s", c.rule)
		key := p.Entries("s")[0].Key
		p.Say("s", c.later)
		p.OK("forget", key, "--session", "s")
		brief := p.Start("s", "compact")
		testkit.Contains(t, brief, c.want)
		testkit.Lacks(t, brief, "lodash")
	}
}
