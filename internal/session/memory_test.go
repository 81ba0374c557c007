package session_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestAKeyHasUpTo200Characters(t *testing.T) {
	t.Parallel()
	p, key := testkit.New(t), strings.Repeat("鍵", 200)
	p.OK("remember", key, "v")
	testkit.Equal(t, "the key", p.Entries("")[0].Key, key)
	testkit.Contains(t, p.Exits(1, "remember", strings.Repeat("k", 201), "v").Stderr, "200")
}

func TestValueIsStoredWholeOrRefused(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	note := strings.Repeat("設計 ", 2666) + "終わ"
	p.OK("remember", "note", note)
	testkit.Contains(t, p.Exits(1, "remember", "note", note+"り").Stderr, "8001", "8000")
	testkit.Contains(t, p.MCP().Refused("s", "memory_write", testkit.Fields{"key": "other", "value": note + "り"}), "8000")
	testkit.Equal(t, "values", p.Values("s"), note)
	testkit.Contains(t, p.Start("s", "startup"), note)
}

func TestTwoServersLoseNoWrites(t *testing.T) {
	t.Parallel()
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

func TestRulesThatShareAKeyByChanceBothStand(t *testing.T) {
	t.Parallel()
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
}

func TestAWithdrawnRuleLeavesOtherSentencesWhole(t *testing.T) {
	t.Parallel()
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
