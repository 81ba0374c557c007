package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
	"github.com/holdfast/holdfast/internal/testkit/o200k"
)

// ordinarySession plays prompts and tool calls with no boundary, and returns its last request, which holds all the others.
// The client stays open.
func ordinarySession(p *testkit.Project) (c *claude, session string, last request) {
	type file struct {
		Path    string `json:"file_path"`
		Content string `json:"content,omitempty"`
	}
	c = startClaude(p, "--allowedTools=Write")
	c.state(threeRules...)
	c.say(task, call("Write", file{p.Path("seats.sql"), "create table seats ();"}), claudeBash("cat seats.sql"))
	c.say("Now check the billing code.", call("Read", file{Path: p.Path("seats.sql")}), claudeBash("false"), claudeBash("true"))
	end := c.say("Thanks, what is left to do?")
	last = end.last()
	// Two runs differ in their commit, their session and their folder, which is also spelled with dashes.
	dashed := strings.NewReplacer("/", "-", "_", "-", ".", "-").Replace(p.Base)
	commit := strings.TrimSpace(p.Git("rev-parse", "--short", "HEAD"))
	last.text = strings.NewReplacer(commit, "commit", p.Base, "/base", dashed, "-base", end.session, "session").Replace(last.text)
	return c, end.session, last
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
	c, _, control := ordinarySession(testkit.New(t))
	c.quit() // or it would idle past its patience while the subtests wait for their turn
	for name, start := range map[string]func(*testing.T) *testkit.Project{"init": claudeProject, "plugin": pluginProject} {
		t.Run(name, func(t *testing.T) {
			p := start(t)
			c, session, last := ordinarySession(p)
			testkit.Contains(t, p.Values(session), threeRules...)

			text := strings.Join(added(strings.Split(last.text, "\n"), strings.Split(control.text, "\n")), "\n")
			tools := added(last.definitions, control.definitions)
			inText, inTools := o200k.Count(t, text), o200k.Count(t, strings.Join(tools, "\n"))
			t.Logf("%d tokens: %d in the definition of memory_write, and %d in this text:\n%s", inTools+inText, inTools, inText, text)
			if inText+inTools > 400 || len(tools) != 1 || !strings.Contains(tools[0], "memory_write") {
				t.Fatalf("the limit is 400, with memory_write alone loaded: %q", tools)
			}

			// The brief and the instructions name a tool without its prefix, and that is enough to find it.
			prefix, _, _ := strings.Cut(tools[0], "memory_write")
			var replies []reply
			for _, name := range []string{"memory_read", "memory_search", "work_record", "work_resume"} {
				testkit.Contains(t, text, prefix+name)
				replies = append(replies, call("ToolSearch", testkit.Fields{"query": name, "max_results": 1}))
			}
			last = c.say("Go on.", append(replies, call(prefix+"work_resume", testkit.Fields{}))...).last()
			reads(t, last, 1, briefOpening)
			tools = added(last.definitions, control.definitions)
			inTools = o200k.Count(t, strings.Join(tools, "\n"))
			if t.Logf("%d tokens in the definitions of all %d tools", inTools, len(tools)); inTools > 490 || len(tools) != 5 {
				t.Error("the limit is 490, for five tools")
			}
		})
	}
}
