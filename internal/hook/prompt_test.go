package hook_test

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestOurOwnTextComingBackAddsNothing(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	receipt := p.Say("s", "finance was grumpy about the export", "Never use ORMs. The API runs on port 8080.").Notice
	p.OK("remember", "lines", "first line\nAlways use tabs.")
	p.MCP().Call("s", "memory_write", testkit.Fields{"key": "note", "value": "Never trust the cache.", "type": "constraint"})
	p.Say("s", "add the seats table", "yes")
	p.Hook("Stop", "s", nil)
	entries, brief := p.Values("s"), p.Start("s", "compact")
	body, _, _ := strings.Cut(brief, "\nRecord ")
	for _, wrap := range []func(string) string{
		func(s string) string { return s },
		func(s string) string { return "SessionStart hook additional context: " + s },
		func(s string) string { return "> " + strings.ReplaceAll(s, "\n", "\n> ") },
		func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		func(s string) string { return strings.ReplaceAll(s, "\n", " ") },
	} {
		for range 2 {
			p.Say("s", wrap(brief), wrap(receipt))
			p.Say("other", wrap(brief))
			brief = p.Start("s", "compact")
		}
	}
	testkit.Equal(t, "values", p.Values("s"), entries)
	testkit.Equal(t, "another session's values", p.Values("other"), p.Values(""))
	testkit.Contains(t, brief, body+"\nRecord ")
	testkit.Lacks(t, p.OK("log", "--limit", "0"), "entry.repeat")

	p.Say("s", brief+"\nNever push to main.")
	testkit.Equal(t, "values after words of the user's own", p.Values("s"), entries+"\nNever push to main")
}

func TestPromptsBringOnlyChanges(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("remember", "deploy", "Deploy from main")
	testkit.Contains(t, p.Start("s", "startup"), "Deploy from main")
	for range 80 {
		testkit.Equal(t, "the answer to a prompt", p.Say("s", "what next?").Raw, "")
	}
	p.OK("remember", "region", "We host in Frankfurt")
	p.OK("forget", "deploy")
	changes := p.Say("s", "what next?").Specific.Context
	testkit.Contains(t, changes, "We host in Frankfurt", "No longer in force:", "[deploy]")
	testkit.Lacks(t, changes, "Deploy from main")
	testkit.Equal(t, "the answer after the changes", p.Say("s", "what next?").Raw, "")
}
