package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
	"github.com/holdfast/holdfast/internal/testkit/o200k"
)

// ordinarySession plays prompts and tool calls with no boundary, and returns its last request, which holds all the others.
func ordinarySession(p *testkit.Project) (session string, last request) {
	type file struct {
		Path    string `json:"file_path"`
		Content string `json:"content,omitempty"`
	}
	c := startClaude(p, "--allowedTools=Write")
	c.state(threeRules...)
	c.say(task, call("Write", file{p.Path("seats.sql"), "create table seats ();"}), claudeBash("cat seats.sql"))
	c.say("Now check the billing code.", call("Read", file{Path: p.Path("seats.sql")}), claudeBash("false"), claudeBash("true"))
	end := c.say("Thanks, what is left to do?")
	c.quit() // the control would otherwise idle past its patience while the subtests wait for their turn
	last = end.last()
	// Two runs differ in their commit, their session and their folder, which is also spelled with dashes.
	dashed := strings.NewReplacer("/", "-", "_", "-", ".", "-").Replace(p.Base)
	commit := strings.TrimSpace(p.Git("rev-parse", "--short", "HEAD"))
	last.text = strings.NewReplacer(commit, "commit", p.Base, "/base", dashed, "-base", end.session, "session").Replace(last.text)
	return end.session, last
}

// added returns the items of with that without lacks, repeats included.
func added(with, without []string) (more []string) {
	without = slices.Clone(without)
	for _, item := range with {
		if i := slices.Index(without, item); i >= 0 {
			without = slices.Delete(without, i, i+1)
		} else {
			more = append(more, item)
		}
	}
	return more
}

// The cost is the difference between the requests of one session with holdfast and without it.
func TestClaudePaysLittleForHoldfast(t *testing.T) {
	claudeTest(t)
	_, control := ordinarySession(testkit.New(t))
	for name, start := range map[string]func(*testing.T) *testkit.Project{"init": claudeProject, "plugin": pluginProject} {
		t.Run(name, func(t *testing.T) {
			p := start(t)
			session, last := ordinarySession(p)
			testkit.Contains(t, p.Values(session), threeRules...)

			text := strings.Join(added(strings.Split(last.text, "\n"), strings.Split(control.text, "\n")), "\n")
			tools := added(last.definitions, control.definitions)
			inText, inTools := o200k.Count(t, text), o200k.Count(t, strings.Join(tools, "\n"))
			t.Logf("%d tokens of text, and %d in the definitions of %d tools. The text:\n%s", inText, inTools, len(tools), text)
			testkit.Contains(t, text, "memory_write") // the server's instructions
			if inText > 400 || inTools > 490 || len(tools) != 5 {
				t.Error("the limits are 400, and 490 for five tools")
			}
		})
	}
}
